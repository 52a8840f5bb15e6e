// The packages that games draw with. What one has beyond these members is not read.

function $package(name, members) {
  const made = $prototype(name, $unread(name));
  return $members(made, members);
}

function $listed(collection) {
  return $isArray(collection) ? collection : Object.values(collection ?? []);
}

function $drawFrom(low, high) {
  return low + $floor($random() * (high - low + 1));
}

const $lodash = $package("_", {
  random(low = 1, high, isReal) {
    if (typeof high === "boolean") [high, isReal] = [undefined, high];
    if (typeof low !== "number" || typeof (high ?? 0) !== "number") $refuse("`_.random` is supported only for numbers");
    const least = $min(low, high ?? 0), most = $max(low, high ?? 0);
    if (isReal || least % 1 !== 0 || most % 1 !== 0) {
      return $min(least + $random() * (most - least), most);
    }
    return $drawFrom(least, most);
  },
  sample(collection, ...others) {
    if (others.length === 1) $refuse("lodash and underscore differ on a second argument of `sample`\nuse `shuffle` and `slice`");
    const items = $listed(collection);
    return items.length === 0 ? undefined : items[$drawFrom(0, items.length - 1)];
  },
  sampleSize: (collection, count = 1) => $shuffled($listed(collection)).slice(0, $max(count, 0)),
  shuffle: (collection) => $shuffled($listed(collection)),
  range(start, end, step) {
    if (end === undefined) [start, end] = [0, start];
    step ??= start < end ? 1 : -1;
    const numbers = [], count = $max($ceil((end - start) / (step || 1)), 0);
    for (let place = 0; place < count; place++, start += step) numbers.push(start);
    return numbers;
  },
  times: (count, make = (place) => place) => Array.from({ length: count }, (_, place) => make(place)),
  without: (items, ...unwanted) => items.filter((item) => !unwanted.includes(item)),
  sum: (items) => items.reduce((total, item) => (item === undefined ? total : total + item), 0),
});

const _ = $lodash;

const $crypto = $package("crypto", {
  randomInt(low, high, callback) {
    if (typeof (callback ?? high) === "function") $refuse("`randomInt` with a callback is not supported\nuse its result");
    if (high === undefined) [low, high] = [0, low];
    if (!Number.isSafeInteger(low) || !Number.isSafeInteger(high)) $fail("the bounds of randomInt must be safe integers");
    if (high <= low || high - low >= 2 ** 48) throw new RangeError('The value of "max" is out of range');
    return $between(low, high);
  },
});

function $seedrandom(seed, options) {
  if (options !== undefined) $refuse("the options of `seedrandom` are not supported\ncall the generator that it returns");
  $seed(seed, "seedrandom");
  const generator = () => $random();
  return $lacks($members(generator, { quick: generator, double: generator }), "int32 uint32 fract53 state");
}
$members($seedrandom, { alea: $seedrandom, xor128: $seedrandom, xorwow: $seedrandom, tychei: $seedrandom });
