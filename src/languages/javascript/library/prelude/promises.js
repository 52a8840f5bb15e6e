// Promises, with their queue of jobs. An async function is a generator that yields what it awaits.

const $jobs = [], $timers = [];

function $subscribe(promise, job) {
  (promise["\0state"] === "pending" ? promise["\0waiting"] : $jobs).push(job);
}

function $finish(promise, state, result) {
  promise["\0state"] = state;
  promise["\0result"] = result;
  $jobs.push(...promise["\0waiting"].splice(0));
}

function $resolve(promise, value) {
  if (!(value instanceof Promise)) return $finish(promise, "kept", value);
  $jobs.push(() => $subscribe(value, () => $finish(promise, value["\0state"], value["\0result"])));
}

class Promise {
  constructor(begin) {
    this["\0state"] = "pending";
    this["\0waiting"] = [];
    if (begin === undefined) return;
    let isDecided = false;
    const once = (decide) => (value) => {
      if (!isDecided) decide(value);
      isDecided = true;
    };
    const resolve = once((value) => $resolve(this, value)), reject = once((error) => $finish(this, "broken", error));
    // A timer that is given this very function is a pause, and nothing more.
    resolve["\0key"] = true;
    try {
      begin(resolve, reject);
    } catch (error) {
      reject(error);
    }
  }
  then(ifKept, ifBroken) {
    const next = new Promise();
    $subscribe(this, () => {
      const handler = this["\0state"] === "kept" ? ifKept : ifBroken;
      if (typeof handler !== "function") return $finish(next, this["\0state"], this["\0result"]);
      try {
        $resolve(next, handler(this["\0result"]));
      } catch (error) {
        $finish(next, "broken", error);
      }
    });
    return next;
  }
  catch(handler) { return this.then(undefined, handler); }
  static resolve(value) {
    if (value instanceof Promise) return value;
    const promise = new Promise();
    $finish(promise, "kept", value);
    return promise;
  }
  static reject(error) { return new Promise((_, reject) => reject(error)); }
  static all(values) {
    return new Promise((resolve, reject) => {
      const results = [...values];
      let left = results.length;
      if (left === 0) resolve(results);
      results.slice().forEach((value, place) => Promise.resolve(value).then((result) => {
        results[place] = result;
        if (--left === 0) resolve(results);
      }, reject));
    });
  }
}
$members(Promise.prototype, { "\0tag": "Promise" });
$lacks(Promise.prototype, "finally");
$lacks(Promise, "race any allSettled withResolvers");

function $advance(coroutine, promise, awaited) {
  let result;
  try {
    result = $resume(coroutine, awaited);
  } catch (error) {
    return $finish(promise, "broken", error);
  }
  if ($isDone(coroutine)) return $resolve(promise, result);
  const next = Promise.resolve(result);
  $subscribe(next, () => $advance(coroutine, promise, next));
}

function $start(coroutine) {
  const promise = new Promise();
  $advance(coroutine, promise);
  return promise;
}

function $promised(value) {
  return Promise.resolve(value);
}

function $unwrap(promise) {
  if (promise["\0state"] === "broken") throw promise["\0result"];
  return promise["\0result"];
}

function $sleep(resolve, _, value) {
  $timers.push(() => resolve(value));
}

// Ends the top level, whose timers never fire.
function $settle() {
  while ($jobs.length > 0) $jobs.shift()();
  $timers.length = 0;
}

function $awaited(value) {
  const promise = Promise.resolve(value);
  let isDue = false;
  $subscribe(promise, () => (isDue = true));
  while (!isDue) {
    if ($jobs.length === 0 && $timers.length !== 1) {
      $refuse("this waits for an event, or for one of several timers\nname the function that draws");
    }
    ($jobs.length > 0 ? $jobs : $timers).shift()();
  }
  return $unwrap(promise);
}
