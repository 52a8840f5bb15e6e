// A symbol is an object that holds the key for which it stands.

let $symbols = 0;

function $symbol(key, description) {
  return $freeze($members($create(Symbol.prototype), { "\0key": key, description }));
}

function Symbol(description) {
  return $symbol(`\0symbol ${$symbols++}`, description === undefined ? undefined : `${description}`);
}

$members(Symbol.prototype, { toString() { return `Symbol(${this.description ?? ""})`; } });
$members(Symbol, {
  iterator: $symbol("\0@iterator", "Symbol.iterator"),
  toPrimitive: $symbol("\0@toPrimitive", "Symbol.toPrimitive"),
  toStringTag: $symbol("\0tag", "Symbol.toStringTag"),
});
$lacks(Symbol, "for keyFor asyncIterator hasInstance species");
