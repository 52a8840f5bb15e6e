// Arrays. A loop over `$each` passes over holes, and also runs on an array whose items are forgotten or anonymous.

function Array(...items) {
  if (items.length !== 1 || typeof items[0] !== "number") return items;
  const array = [];
  array.length = items[0];
  return array;
}

$builtIn(Array, $Array, {
  from(source, change) {
    const made = [];
    if (source["\0@iterator"] !== undefined) {
      if (change === undefined) return [...source];
      for (const item of source) made.push(change(item, made.length));
      return made;
    }
    const length = $trunc(source.length ?? 0);
    for (let place = 0; place < length; place++) made.push(change ? change(source[place], place) : source[place]);
    return made;
  },
  isArray: $isArray,
  of: (...items) => items,
}, {
  push: $push, pop: $pop, shift: $shift, includes: $includes, indexOf: $indexOf, splice: $splice, slice: $slice,
  unshift: $unshift, concat: $concat, join: $join, reverse: $reverse, fill: $fill,
  forEach(visit, receiver) {
    const items = $each(this);
    for (const item of items) $call(visit, receiver, item, $place(items), this);
  },
  map(change, receiver) {
    const items = $each(this), made = [], original = this.slice();
    for (const item of items) $put(made, $place(items), $call(change, receiver, item, $place(items), this));
    return $pad(made, original);
  },
  filter(test, receiver) {
    const items = $each(this), kept = [];
    for (const item of items) if ($call(test, receiver, item, $place(items), this)) kept.push(item);
    return kept;
  },
  some(test, receiver) {
    const items = $each(this);
    for (const item of items) if ($call(test, receiver, item, $place(items), this)) return true;
    return false;
  },
  every(test, receiver) {
    const items = $each(this);
    for (const item of items) if (!$call(test, receiver, item, $place(items), this)) return false;
    return true;
  },
  reduce(combine, ...first) {
    const items = $each(this);
    let total = first[0], hasBegun = first.length > 0;
    for (const item of items) {
      total = hasBegun ? combine(total, item, $place(items), this) : item;
      hasBegun = true;
    }
    return hasBegun ? total : $fail("Reduce of empty array with no initial value");
  },
  reduceRight(combine, ...first) {
    const places = $keys(this).reverse().map((key) => [+key]);
    if (first.length === 0 && places.length > 0) first.push(this[places.shift()]);
    return places.reduce((total, [place]) => (place in this ? combine(total, this[place], place, this) : total), ...first);
  },
  find(test, receiver) { return $found(this, test, receiver, false)[0]; },
  findIndex(test, receiver) { return $found(this, test, receiver, false)[1]; },
  findLast(test, receiver) { return $found(this, test, receiver, true)[0]; },
  findLastIndex(test, receiver) { return $found(this, test, receiver, true)[1]; },
  lastIndexOf(item, ...start) {
    const last = start.length === 0 ? this.length : $trunc(start[0]) || 0;
    return this.findLastIndex((other, place) => other === item && place in this && place <= (last < 0 ? last + this.length : last));
  },
  at(place) {
    const whole = $trunc(place) || 0;
    return whole < 0 ? $fromEnd(this, -whole) : this[whole];
  },
  flat(depth = 1) {
    const made = [];
    for (const item of $each(this)) {
      if (depth >= 1 && $isArray(item)) made.push(...item.flat(depth - 1));
      else made.push(item);
    }
    return made;
  },
  flatMap(change, receiver) { return this.map(change, receiver).flat(); },
  sort(compare) {
    if (compare !== undefined && typeof compare !== "function") $fail("The comparison function must be a function");
    if (this.length < 2 || $byRandomKeys(this, compare)) return this;
    const length = this.length, present = this.filter(() => true), items = present.filter((item) => item !== undefined);
    const count = present.length;
    $sort(items, compare ?? ((a, b) => (`${a}` < `${b}` ? -1 : 0)));
    while (items.length < count) items.push(undefined);
    this.splice(0, length, ...items);
    this.length = length;
    return this;
  },
  toSorted(compare) { return [...this].sort(compare); },
  toReversed() { return [...this].reverse(); },
  toSpliced(...changes) {
    const copy = [...this];
    copy.splice(...changes);
    return copy;
  },
  toString() { return this.join(); },
  *keys() { for (let place = 0; place < this.length; place++) yield place; },
  *values() { for (const item of this) yield item; },
  *entries() { for (let place = 0; place < this.length; place++) yield [place, this[place]]; },
  "\0@iterator"() { return this.values(); },
});
$lacks($Array, "copyWithin with");
$lacks(Array, "fromAsync");

function $found(array, test, receiver, isBackwards) {
  const length = array.length;
  for (let step = 0; step < length; step++) {
    const place = isBackwards ? length - 1 - step : step, item = array[place];
    if ($call(test, receiver, item, place, array)) return [item, place];
  }
  return [undefined, -1];
}

// Below 64 items, V8 finds the run that they begin with and inserts the others by bisection. With a comparator that is no
// true order, the result depends on just which pairs are compared.
function $sort(items, compare) {
  if (items.length < 2) return;
  const isFalling = $isBefore(compare(items[1], items[0]), compare);
  let end = 2;
  while (end < items.length && $isBefore(compare(items[end], items[end - 1]), compare) === isFalling) end++;
  if (isFalling) items.unshift(...items.splice(0, end).reverse());
  for (; end < items.length; end++) {
    let low = 0, high = end;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ($isBefore(compare(items[end], items[middle]), compare)) high = middle;
      else low = middle + 1;
    }
    items.splice(low, 0, items.splice(end, 1)[0]);
  }
  if (items.length >= 64 && items.some((item, place) => place > 0 && compare(item, items[place - 1]) < 0)) {
    $refuse("sorting 64 items or more is supported only for a true order\nshuffle with Fisher–Yates, which is also fair");
  }
}
