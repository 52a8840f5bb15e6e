// Deals that are printed, pushed or assigned. `--confirm` runs this file under Node too.

// The array that last had the watched name, and the keys that lead from a value to its symbol.
let $latest, $selectors = [];

function $watch(selectors) {
  $selectors = selectors;
  $beginWatching();
}

function $dealOne(value) {
  if ($isWatching()) $deal($named($selectors.reduce((owner, key) => owner[key], value)));
  return value;
}

function $dealLine(...values) {
  if (!$isWatching()) return;
  if (values.some((value) => $isObject(value)) || (values.length > 1 && `${values[0]}`.includes("%"))) {
    $refuse("this prints an object, or fills in a pattern, and each deal must be a plain line\nprint a name");
  }
  const text = values.map((value) => (value === 0 && 1 / value < 0 ? "-0" : `${value}`)).join(" ");
  for (const line of text.split("\n")) if (line.trim() !== "") $deal(line.trim());
}

function $noted(value) {
  if (Array.isArray(value) && value !== $latest) $latest = value;
  return value;
}

// The compiler takes a use of this name for a place that may deal.
const $grows = $noted;

function $replaced(value) {
  if ($isWatching() && $latest !== undefined && Array.isArray(value) && value !== $latest && value.length > 0) {
    $refuse("this replaces the watched array by one that may hold new deals\nadd them with `push`");
  }
  return $noted(value);
}

for (const [name, first] of [["push", 0], ["unshift", 0], ["splice", 2]]) {
  const plain = Array.prototype[name];
  Array.prototype[name] = function (...values) {
    if (this === $latest) for (const value of values.slice(first)) $dealOne(value);
    return plain.apply(this, values);
  };
}
