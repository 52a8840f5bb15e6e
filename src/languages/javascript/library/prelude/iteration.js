// Generators, and iterables that are no arrays.

$members($Generator, {
  next(sent) {
    const value = $resume(this, sent);
    return { value, done: $isDone(this) };
  },
  "\0@iterator"() { return this; },
  "\0tag": "Generator",
});
$lacks($Generator, "return throw");

function $iterate(source) {
  if (typeof source["\0@iterator"] !== "function") $fail("this is not iterable");
  const iterator = source["\0@iterator"]();
  return $isGenerator(iterator) ? iterator : $stepped(iterator);
}

function* $stepped(iterator) {
  if (iterator.return !== undefined) $refuse("an iterator with a `return` method is not supported\nwrite a generator");
  for (let step = iterator.next(); !step.done; step = iterator.next()) yield step.value;
}

function $extended(array, source) {
  for (const item of source) array.push(item);
  return array;
}

function $first(source, count) {
  const items = [];
  if (count === 0) return items;
  for (const item of source) if (items.push(item) === count) break;
  return items;
}

function* $countOn(count, step) {
  for (;;) {
    yield count;
    count += step;
  }
}
