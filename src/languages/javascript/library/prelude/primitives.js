// Numbers, strings and truth values.

const Math = $members({}, {
  random: $random, floor: $floor, min: $min, max: $max, round: $round, ceil: $ceil, abs: $abs, trunc: $trunc,
  sqrt: $sqrt, exp: $exp, log: $log, log2: $log2, log10: $log10, sin: $sin, cos: $cos, imul: $imul,
  pow: (base, power) => base ** power,
  sign: (value) => (value > 0 ? 1 : value < 0 ? -1 : +value),
  PI: 3.141592653589793, E: 2.718281828459045, LN2: 0.6931471805599453, LN10: 2.302585092994046,
  SQRT2: 1.4142135623730951, "\0tag": "Math",
});
$lacks(Math, `tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh cbrt hypot expm1 log1p clz32 fround LOG2E LOG10E
  SQRT1_2`);

const parseInt = $parseInt, parseFloat = $parseFloat;
const isNaN = (value) => +value !== +value;
const isFinite = (value) => -Infinity < +value && +value < Infinity;

function $unwrapped(receiver, prototype, value) {
  return $inherits(receiver, prototype) ? $refuse("wrapping a value in an object is not supported\nleave out `new`") : value;
}

function Number(...values) { return $unwrapped(this, $Number, values.length === 0 ? 0 : +values[0]); }
function Boolean(value) { return $unwrapped(this, $Boolean, !!value); }
function String(...values) { return $unwrapped(this, $String, values.length === 0 ? "" : $text(values[0])); }

$builtIn(Number, $Number, {
  isInteger: $isInteger, parseInt, parseFloat,
  isNaN: (value) => value !== value,
  isFinite: (value) => typeof value === "number" && isFinite(value),
  isSafeInteger: (value) => $isInteger(value) && $abs(value) < 2 ** 53,
  MAX_SAFE_INTEGER: 2 ** 53 - 1, MIN_SAFE_INTEGER: 1 - 2 ** 53, EPSILON: 2 ** -52, MAX_VALUE: 1.7976931348623157e308,
  MIN_VALUE: 5e-324, POSITIVE_INFINITY: Infinity, NEGATIVE_INFINITY: -Infinity, NaN,
}, { toFixed: $toFixed, toString: $numberText });
$lacks($Number, "toPrecision toExponential");

$builtIn(Boolean, $Boolean, {}, { toString() { return `${this}`; } });

function $padding(text, length, filler = " ") {
  const missing = $trunc(length) - text.length, unit = `${filler}`;
  return missing > 0 && unit !== "" ? unit.repeat($ceil(missing / unit.length)).slice(0, missing) : "";
}

function $substituted(parts, pattern, replacement) {
  if (typeof replacement === "function" || `${replacement}`.includes("$") || `${pattern}` === "") {
    // What is not modelled is given the function, so that whatever that could change becomes unknown.
    return $text($unmodelled("this replacement is not supported\nreplace one plain string by another")(replacement));
  }
  return parts.join(`${replacement}`);
}

$builtIn(String, $String, { fromCharCode: $fromCharCode }, {
  charAt: $charAt, split: $split, indexOf: $indexOfText, slice: $sliceText, toUpperCase: $toUpperCase,
  toLowerCase: $toLowerCase, charCodeAt: $charCodeAt, repeat: $repeat, trimStart: $trimStart, trimEnd: $trimEnd,
  includes(part, start) { return this.indexOf(part, start) >= 0; },
  startsWith(part, start) { return this.substring(start).slice(0, `${part}`.length) === `${part}`; },
  endsWith(part, end) {
    const text = `${part}`;
    return text === "" || (end === undefined ? this : this.substring(0, end)).slice(-text.length) === text;
  },
  substring(start, end = Infinity) {
    const a = $max($trunc(start) || 0, 0), b = $max($trunc(end) || 0, 0);
    return this.slice($min(a, b), $max(a, b));
  },
  substr(start, length = Infinity) { return this.slice(start).slice(0, $max($trunc(length) || 0, 0)); },
  at(place) { return $call($Array.at, this, place); },
  trim() { return this.trimStart().trimEnd(); },
  concat(...parts) { return parts.reduce((text, part) => `${text}${part}`, this); },
  padStart(length, filler) { return $padding(this, length, filler) + this; },
  padEnd(length, filler) { return this + $padding(this, length, filler); },
  replaceAll(pattern, replacement) { return $substituted(this.split(`${pattern}`), pattern, replacement); },
  replace(pattern, replacement) {
    const at = this.indexOf(pattern);
    return $substituted(at < 0 ? [this] : [this.slice(0, at), this.slice(at + `${pattern}`.length)], pattern, replacement);
  },
  toString() { return this; },
  *"\0@iterator"() { for (const letter of this) yield letter; },
});
$lacks(String, "fromCodePoint raw");
$lacks($String, `match matchAll search localeCompare normalize codePointAt lastIndexOf toLocaleUpperCase toLocaleLowerCase
  trimLeft trimRight isWellFormed toWellFormed`);
