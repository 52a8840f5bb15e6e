// Runs a dealer under Node, for `--confirm`. The job is JSON on the standard input, and the reply is JSON on the output.
// It loads modules through `vm`, which Node allows only with the option in confirm.options.
"use strict";

const fs = require("node:fs");
const modules = require("node:module");
const path = require("node:path");
const vm = require("node:vm");

const job = JSON.parse(fs.readFileSync(0, "utf8"));
const reply = { deals: [], failure: null, is_imported: false };
const deadline = Date.now() + 1000 * job.seconds;
// Thrown through the game's own code when it has dealt enough.
const ENOUGH = Symbol("enough");

function finish() {
  const bytes = Buffer.from(JSON.stringify(reply));
  for (let done = 0; done < bytes.length; ) {
    try {
      done += fs.writeSync(1, bytes, done);
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
  process.exit(0);
}

// Node strips types itself from version 22.13 on. Before that, the game's own compiler does.
function stripped(file) {
  if (!/\.[mc]?ts$/i.test(file.path)) return file.text;
  if (modules.stripTypeScriptTypes) return modules.stripTypeScriptTypes(file.text, { mode: "transform" });
  let typescript;
  try {
    typescript = modules.createRequire(file.path)("typescript");
  } catch {
    throw new Error("TypeScript needs Node 22.13 or later, or the package typescript beside the game");
  }
  const compilerOptions = { target: "es2022", module: "preserve", useDefineForClassFields: false };
  return typescript.transpileModule(file.text, { compilerOptions }).outputText;
}

// Stands for a page: every member and every call gives the same again.
const nothing = new Proxy(function () {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => 0 : key === Symbol.iterator ? [].values.bind([]) : key === "then" ? undefined : nothing),
  apply: () => nothing,
  construct: () => nothing,
  set: () => true,
});
const PAGE = `document navigator location screen localStorage sessionStorage alert requestAnimationFrame cancelAnimationFrame
  addEventListener removeEventListener setInterval clearInterval clearTimeout Image Audio AudioContext innerWidth innerHeight`;

const isObject = (value) => Object(value) === value;
const isClass = (value) => typeof value === "function" && /^class\b/.test(Function.prototype.toString.call(value));
const named = (value) => (isClass(value) ? value.name : String(value));

function fields(result) {
  const plain = (value) => (typeof value === "boolean" || Number.isFinite(value) ? Number(value) : isObject(value) && !isClass(value) ? null : named(value));
  const isMap = Object.prototype.toString.call(result) === "[object Map]";
  const parts = !isObject(result) || isClass(result) ? [[job.whole, result]] : isMap ? [...result] : Object.entries(result);
  return JSON.stringify([parts.map(([name, value]) => [String(name), plain(value)]), job.absent]);
}

// One run of the program, in globals of its own.
async function play() {
  const state = { entry: undefined, isWatching: false, dealt: 0 };
  const context = vm.createContext({
    ...Object.fromEntries(PAGE.split(/\s+/).map((name) => [name, nothing])),
    console: nothing,
    process: { argv: [], env: {}, stdout: nothing, stdin: nothing, on: nothing, exit: nothing },
    performance,
    structuredClone,
    setTimeout: (callback, _, value) => (state.entry && reply.is_imported && !callback.name ? setImmediate(callback, value) : 0),
    $start: (entry) => (state.entry = entry),
    $deal(value) {
      if (state.dealt === job.game) throw ENOUGH;
      reply.deals.push(job.is_game ? fields(value) : named(value));
      if (reply.deals.length >= job.deals || Date.now() > deadline) finish();
      if (++state.dealt === job.game) throw ENOUGH;
    },
    $named: (value) => value,
    $isObject: isObject,
    $isGenerator: (value) => Object.prototype.toString.call(value) === "[object Generator]",
    $isFactory: (value) => typeof value === "function" && !isClass(value),
    $isWatching: () => state.isWatching,
    $beginWatching: () => (state.isWatching = true),
    $ranOut() { throw new Error("the generator has ended"); },
    $refuse(reason) { throw new Error(reason); },
  });
  vm.runInContext("var window = globalThis, self = globalThis, global = globalThis;", context);
  if (job.watch) vm.runInContext(job.watch.text, context);
  if (job.is_script) vm.runInContext("$watch", context)(job.watch.selectors);

  const loaded = new Map();
  const linked = (file, name) => job.files[file.links.find(([written]) => written === name)?.[1]];
  const outside = (file, name) => (/^\./.test(name) ? nothing : modules.createRequire(file.path)(name));

  function load(file) {
    if (loaded.has(file)) return loaded.get(file);
    const options = { filename: file.path, identifier: file.path, context };
    if (file.format === "Module") return loaded.set(file, new vm.SourceTextModule(file.text, options)).get(file);
    const module = { exports: vm.runInContext("({})", context), parent: job.is_script && file.is_root ? null : {} };
    const require = (name) => {
      const target = linked(file, name);
      if (target?.format === "Module") throw new Error(`${name} is an ES module, which can't be required here`);
      return target ? load(target).exports : outside(file, name);
    };
    require.main = job.is_script && file.is_root ? module : undefined;
    loaded.set(file, module);
    if (file.format === "Script") {
      if (!/\.html?$/i.test(file.path) && /\bmodule\b/.test(file.text)) Object.assign(context, { module, require, exports: module.exports });
      vm.runInContext(file.text, context, options);
    } else {
      const body = vm.compileFunction(file.text, ["module", "exports", "require", "__dirname"], { parsingContext: context });
      body.call(module.exports, module, module.exports, require, path.dirname(file.path));
    }
    return module;
  }

  function link(name, importer) {
    const file = job.files.find((file) => loaded.get(file) === importer), target = linked(file, name);
    if (target?.format === "Module") return load(target);
    const exports = target ? load(target).exports : outside(file, name);
    const members = { ...exports, default: exports?.__esModule === true && !file.path.endsWith(".mjs") ? exports.default : exports };
    return new vm.SyntheticModule(Object.keys(members), function () {
      for (const [key, value] of Object.entries(members)) this.setExport(key, value);
    }, { context });
  }

  try {
    for (const file of job.files.filter((file) => file.is_root)) {
      const module = load(file);
      if (file.format === "Module") await module.link(link).then(() => module.evaluate());
    }
    await new Promise(setImmediate);
    reply.is_imported = true;
    if (!job.is_script) await state.entry();
  } catch (error) {
    if (error !== ENOUGH) throw error;
  }
  return state.dealt;
}

async function main() {
  for (const file of job.files) file.text = stripped(file).replace(/^#!.*/, "").replace(/\bconsole\.(log|info)\b/g, job.watch?.prints ? "$$dealLine" : "$&");
  // A script that ends is run again, and its deals go on in the same game.
  for (let left = job.game; Date.now() < deadline; job.game = job.is_script && left !== null && job.game === 0 ? left : job.game) {
    const dealt = await play();
    if (job.is_script && left !== null) job.game -= dealt;
  }
}

process.on("unhandledRejection", () => {});
main().catch((error) => {
  reply.is_imported ||= reply.deals.length > 0;
  reply.failure = isObject(error) ? `${error.name}: ${error.message}` : `Uncaught ${String(error)}`;
}).then(finish);
