// Objects, functions and errors. A key that begins with a NUL is the interpreter's own.

const $Object = $prototype("Object", null);
const $Function = $prototype("Function", $Object);
const $Array = $prototype("Array", $Object);
const $String = $prototype("String", $Object);
const $Number = $prototype("Number", $Object);
const $Boolean = $prototype("Boolean", $Object);
const $Generator = $prototype("Generator", $Object);

const globalThis = $window(), window = globalThis, self = globalThis, global = globalThis;

function $builtIn(constructor, prototype, statics, methods) {
  $members(constructor, statics);
  $members(constructor, { prototype });
  $members(prototype, methods);
  $members(prototype, { constructor });
}

function $primitive(value, hint) {
  if (value["\0@toPrimitive"] !== undefined) return value["\0@toPrimitive"](hint);
  for (const name of hint === "string" ? ["toString", "valueOf"] : ["valueOf", "toString"]) {
    if (typeof value[name] !== "function") continue;
    const result = value[name]();
    if (!$isObject(result)) return result;
  }
  $fail("Cannot convert object to primitive value");
}

// What is dealt in place of an object that has a name for itself.
function $named(value) {
  if (!$isObject(value)) return typeof value === "symbol" ? String(value) : value;
  const isPlain = typeof value === "function" || $isArray(value) || value.toString === $Object.toString;
  return isPlain || value.toString === undefined ? value : $text(value);
}

function $constructed(constructor, object, values) {
  const result = $enter(constructor, object, values);
  return $isObject(result) ? result : object;
}

function $instanceOf(value, constructor) {
  return $inherits(value, constructor.prototype);
}

function $assign(target, source) {
  if (source != null) for (const key of $keys(source)) target[key] = source[key];
  return target;
}

function $without(source, taken) {
  const rest = {};
  for (const key of $keys(source)) if (!taken.some((name) => `${name}` === key)) rest[key] = source[key];
  return rest;
}

function $keysIn(object) {
  if (object == null) return [];
  const keys = $keys(object);
  for (let parent = $prototypeOf(object); parent !== null; parent = $prototypeOf(parent)) {
    for (const key of $keys(parent)) if (!keys.includes(key)) keys.push(key);
  }
  return keys;
}

function $remains(key, object) {
  return typeof object === "string" || key in object;
}

function Object(value) {
  return value == null ? {} : $isObject(value) ? value : $refuse("wrapping a value in an object is not supported");
}

$builtIn(Object, $Object, {
  keys: $keys,
  values: (object) => $keys(object).map((key) => object[key]),
  entries: (object) => $keys(object).map((key) => [key, object[key]]),
  assign(target, ...sources) {
    for (const source of sources) $assign(target, source);
    return target;
  },
  freeze: $freeze,
  fromEntries(entries) {
    const object = {};
    for (const entry of entries) object[entry[0]] = entry[1];
    return object;
  },
  create: (parent, members) => Object.defineProperties($create(parent), members ?? {}),
  getPrototypeOf: $prototypeOf,
  hasOwn: $hasOwn,
  is: (a, b) => (a === b ? a !== 0 || 1 / a === 1 / b : a !== a && b !== b),
  defineProperty(object, key, { get, set, value, writable, enumerable }) {
    if ($hasOwn(object, key)) $refuse("defining a property that is there already is not supported\nassign to it");
    if (writable) return $define(object, key, value, !enumerable);
    return $accessor(object, key, get ?? (() => value), set, !enumerable);
  },
  defineProperties(object, members) {
    for (const key of $keys(members)) Object.defineProperty(object, key, members[key]);
    return object;
  },
}, {
  hasOwnProperty(key) { return $hasOwn(this, key); },
  isPrototypeOf(value) { return $inherits(value, this); },
  valueOf() { return this; },
  toString() {
    if (this == null) return this === null ? "[object Null]" : "[object Undefined]";
    const kind = $isArray(this) ? "array" : typeof this;
    if (this["\0tag"] !== undefined) return `[object ${this["\0tag"]}]`;
    return `[object ${kind[0].toUpperCase()}${kind.slice(1)}]`;
  },
});
$lacks(Object, `seal isSealed isFrozen preventExtensions isExtensible setPrototypeOf groupBy getOwnPropertyNames
  getOwnPropertySymbols getOwnPropertyDescriptor getOwnPropertyDescriptors`);
$lacks($Object, "propertyIsEnumerable toLocaleString __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__");

$members($Function, {
  call(receiver, ...values) { return $apply(this, receiver, values); },
  apply(receiver, values) { return $apply(this, receiver, $isArray(values) ? values : Array.from(values ?? [])); },
  bind(receiver, ...first) { return (...rest) => $apply(this, receiver, [...first, ...rest]); },
});
$lacks($Function, "toString constructor");

function Error(message, options) {
  const error = this instanceof Error ? this : $create(Error.prototype);
  if (message !== undefined) $define(error, "message", `${message}`, true);
  if (options?.cause !== undefined) $define(error, "cause", options.cause, true);
  return error;
}

$members(Error.prototype, {
  name: "Error",
  message: "",
  "\0tag": "Error",
  toString() { return this.message === "" ? this.name : `${this.name}: ${this.message}`; },
});
$lacks(Error.prototype, "stack");
$members(Error, { captureStackTrace() {} });

function $errorClass(name) {
  const made = class extends Error {};
  $members(made, { name });
  $members(made.prototype, { name });
  return made;
}

const TypeError = $errorClass("TypeError"), RangeError = $errorClass("RangeError");
const ReferenceError = $errorClass("ReferenceError"), SyntaxError = $errorClass("SyntaxError");

const JSON = $members({}, { stringify: $stringify, parse: $parse, "\0tag": "JSON" });

function $enumerate(enumeration, name, value) {
  enumeration[name] = value;
  if (typeof value !== "string") enumeration[value] = name;
}

function $newModule() {
  return { exports: {}, parent: {} };
}

// What `import name from` takes of a CommonJS module.
function $defaultOf(exports) {
  return $isObject(exports) && $hasOwn(exports, "__esModule") ? exports.default : exports;
}

function $require() {
  $refuse("`require` is supported only by its own name, with a name in quotes");
}
