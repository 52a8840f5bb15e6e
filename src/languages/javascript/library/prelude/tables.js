// Map and Set.

// The keys, as the table has them when each is asked for.
function* $tableKeys(table) {
  const same = (a, b) => a === b || (a !== a && b !== b), keyAt = (place) => $call($tableKey, table, place);
  for (let place = 0; place < $call($tableSize, table); ) {
    const key = keyAt(place), before = keyAt(place - 1);
    if (table["\0lost"]) table["\0lost"] = "";
    yield key;
    // A key that is deleted and added again comes last, and so may seem never to have moved.
    const isThere = same(keyAt(place), key), lost = table["\0lost"];
    const isUnsure = lost && isThere && place === $call($tableSize, table) - 1;
    if (lost === "all" || isUnsure || (!isThere && place > 0 && !same(keyAt(place - 1), before))) {
      $refuse("this deletes members while it loops over them all\nloop over a copy: [...table]");
    }
    if (isThere) place++;
  }
}

const $tableMethods = {
  has: $tableHas,
  delete(key) {
    this["\0lost"] ||= "one";
    return $call($tableDelete, this, key);
  },
  clear() {
    this["\0lost"] = "all";
    $call($tableClear, this);
  },
  keys() { return $tableKeys(this); },
  forEach(visit, receiver) { for (const [key, value] of this.entries()) $call(visit, receiver, value, key, this); },
};

class Map {
  constructor(entries) {
    $makeTable(this, false);
    this["\0lost"] = "";
    if (entries != null) for (const entry of entries) this.set(entry[0], entry[1]);
  }
  *values() { for (const key of $tableKeys(this)) yield $call($tableGet, this, key); }
  *entries() { for (const key of $tableKeys(this)) yield [key, $call($tableGet, this, key)]; }
  "\0@iterator"() { return this.entries(); }
}

class Set {
  constructor(members) {
    $makeTable(this, true);
    this["\0lost"] = "";
    if (members != null) for (const member of members) this.add(member);
  }
  values() { return $tableKeys(this); }
  *entries() { for (const key of $tableKeys(this)) yield [key, key]; }
  "\0@iterator"() { return $tableKeys(this); }
}

$members($members(Map.prototype, { get: $tableGet, set: $tableSet, "\0tag": "Map" }), $tableMethods);
$members($members(Set.prototype, { add: $tableAdd, "\0tag": "Set" }), $tableMethods);
$accessor(Map.prototype, "size", $tableSize, undefined, true);
$accessor(Set.prototype, "size", $tableSize, undefined, true);
$lacks(Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom");
$lacks(Map, "groupBy");

const WeakMap = Map, WeakSet = Set;

function structuredClone(original) {
  const copies = new Map();
  const copy = (value) => {
    if (!$isObject(value)) return value;
    if (typeof value === "function" || value instanceof Map || value instanceof Set) {
      $refuse("`structuredClone` is supported only for arrays and plain objects");
    }
    if (!copies.has(value)) {
      copies.set(value, $isArray(value) ? Array(value.length) : {});
      for (const key of $keys(value)) copies.get(value)[key] = copy(value[key]);
    }
    return copies.get(value);
  };
  return copy(original);
}
