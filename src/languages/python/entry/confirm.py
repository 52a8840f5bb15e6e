"""Deals from the user's code under CPython, with the interpreter's own driver, and replies in JSON."""

from __future__ import annotations

import ast
import asyncio
import builtins
import collections
import contextlib
import enum
import importlib.machinery
import inspect
import io
import json
import math
import os
import random
import sys
import time
import types
from collections.abc import Iterable, Iterator

JOB = json.loads(sys.stdin.buffer.read())
WATCH = JOB["watch"] or {"action": None}
OVERRIDES = dict(JOB["overrides"])
FOLDER = os.getcwd()
MAIN_FILE = os.path.join(FOLDER, JOB["file"])
DEADLINE = time.monotonic() + JOB["seconds"]
REPLY = os.fdopen(os.dup(1), "w")
DEALS: list[str] = []
STAGE = types.SimpleNamespace(is_imported=False, is_watching=False, latest=None)
GROWTH = {"append": 1, "appendleft": 1, "extend": 1, "extendleft": 1, "insert": 2}

# Set-up under `__main__` that has not come to a deal by then is a main loop that waits for the player.
SET_UP_SECONDS = 1.0


class GameOver(BaseException):
    """Ends a game that has had its deals, or a set-up that has come to the first."""


def reply(failure: str | None = None) -> None:
    """Leaves at once, since the game may catch any exception."""
    json.dump({"deals": DEALS, "failure": failure, "is_imported": STAGE.is_imported}, REPLY)
    REPLY.flush()
    os._exit(0)


def name_of(symbol: object) -> str:
    is_named = isinstance(symbol, enum.Enum)
    return symbol.name if is_named else symbol.__name__ if isinstance(symbol, type) else str(symbol)


def field_value(value: object) -> float | str:
    is_number = hasattr(value, "__float__") and not isinstance(value, (enum.Enum, str, type)) and not getattr(value, "ndim", 0)
    return float(value) if is_number and math.isfinite(value) else name_of(value)


def as_json(result: object) -> str:
    """A game's fields, and the value of any that it lacks."""
    parts: Iterable = [("result", result)]
    if isinstance(result, (tuple, list, collections.deque)):
        parts = zip(getattr(result, "_fields", range(len(result))), result)
    elif isinstance(result, dict):
        parts = result.items()
    elif not isinstance(result, (enum.Enum, type)) and hasattr(result, "__dict__"):
        parts = vars(result).items()
    counts = isinstance(result, collections.Counter) or getattr(result, "default_factory", None) in (int, float, bool)
    return json.dumps([[(name_of(name), field_value(value)) for name, value in parts], 0 if counts else "(absent)"])


def deal(symbol: object) -> None:
    DEALS.append(as_json(symbol) if JOB["is_game"] else name_of(symbol))
    if len(DEALS) >= JOB["deals"] or time.monotonic() > DEADLINE:
        reply()
    if JOB["game"] and len(DEALS) % JOB["game"] == 0:
        raise GameOver


def deal_one(value: object) -> object:
    if STAGE.is_watching:
        symbol = value
        for name in WATCH["selectors"]:
            symbol = getattr(symbol, name)
        deal(symbol)
    return value


class Output(io.TextIOBase):
    """Standard output, each line of which is a deal."""

    pending = ""

    def write(self, text: str) -> int:
        *lines, self.pending = (self.pending + text).split("\n")
        for line in lines if STAGE.is_watching else ():
            if line.strip():
                deal(line.strip())
        return len(text)


def deal_each(values: Iterable) -> Iterable:
    return map(deal_one, values) if inspect.isgenerator(values) else [deal_one(value) for value in values]


def noted(value: object) -> object:
    if isinstance(value, (list, collections.deque)):
        STAGE.latest = value
    return value


def added(value: object, receiver: object, is_each: bool) -> object:
    if receiver is None or receiver is not STAGE.latest:
        return value
    return deal_each(value) if is_each else deal_one(value)


def grower(receiver: object, method: str) -> object:
    def grow(*arguments: object, **named: object) -> object:
        if len(arguments) == GROWTH[method]:
            arguments = (*arguments[:-1], added(arguments[-1], receiver, method.startswith("extend")))
        return getattr(receiver, method)(*arguments, **named)

    return grow if isinstance(receiver, (list, collections.deque)) else getattr(receiver, method)


@contextlib.contextmanager
def set_up() -> Iterator[None]:
    """Runs a block until it makes or calls the dealer, fails, or has taken too long."""
    deadline = time.monotonic() + SET_UP_SECONDS

    def stop(frame: types.FrameType, event: str, argument: object) -> None:
        name = frame.f_code.co_name
        made = type(frame.f_locals.get("self")).__name__ if name == "__init__" else None
        if event == "call" and (name in JOB["dealers"] or made in JOB["dealers"]) or time.monotonic() > deadline:
            raise GameOver

    with contextlib.suppress(BaseException):
        sys.setprofile(stop)
        try:
            yield
        finally:
            sys.setprofile(None)


def finished(result: object) -> object:
    return asyncio.run(result) if inspect.iscoroutine(result) else result


def use_up(result: object) -> None:
    for _ in result if inspect.isgenerator(finished(result)) else ():
        pass


def is_watched(action: str, target: ast.expr) -> bool:
    if WATCH["action"] != action:
        return False
    return getattr(target, "attr" if WATCH["is_attribute"] else "id", None) == WATCH["name"]


def is_from_watched(node: ast.expr) -> bool:
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
        return is_from_watched(node.value)
    return is_from_watched(node.generators[0].iter) if isinstance(node, ast.ListComp) else is_watched("Append", node)


def loaded(target: ast.expr) -> ast.expr:
    return ast.parse(ast.unparse(target), mode="eval").body


def call(helper: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name("_drought_" + helper, ast.Load()), list(arguments), [])


class Rewriter(ast.NodeTransformer):
    """Makes in the user's code the changes that the interpreter's compiler makes."""

    depth = 0

    def visit_FunctionDef(self, node: ast.AST) -> ast.AST:
        self.depth += 1
        self.generic_visit(node)
        self.depth -= 1
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if WATCH["action"] != "Append" or node.attr not in GROWTH or not isinstance(node.ctx, ast.Load):
            return node
        receiver = call("noted", node.value) if is_watched("Append", node.value) else node.value
        return call("grower", receiver, ast.Constant(node.attr))

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        node.args = [call("noted", given) if is_watched("Append", given) else given for given in node.args]
        return node

    def assigned(self, target: ast.expr, value: ast.expr) -> ast.expr:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple) and len(target.elts) == len(value.elts):
            value.elts = [self.assigned(*pair) for pair in zip(target.elts, value.elts)]
        if not self.depth and getattr(target, "id", None) in OVERRIDES:
            value = call("like", value, ast.parse(OVERRIDES[target.id], mode="eval").body)
        if is_watched("Append", target):
            if isinstance(value, ast.ListComp) and not is_from_watched(value):
                value.elt = call("deal_one", value.elt)
            if isinstance(value, ast.BinOp) and is_from_watched(value.left) != is_from_watched(value.right):
                side = "right" if is_from_watched(value.left) else "left"
                setattr(value, side, call("added", getattr(value, side), loaded(target), ast.Constant(True)))
            return call("noted", value)
        return call("deal_one", value) if is_watched("Assign", target) else value

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign) -> ast.stmt:
        self.generic_visit(node)
        for target in getattr(node, "targets", None) or [node.target]:
            node.value = node.value and self.assigned(target, node.value)
        return node

    visit_AnnAssign = visit_Assign

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(node)
        if WATCH["action"] == "Append" and isinstance(node.op, ast.Add) and not isinstance(node.target, ast.Subscript):
            receiver = call("noted", loaded(node.target)) if is_watched("Append", node.target) else loaded(node.target)
            node.value = call("added", node.value, receiver, ast.Constant(True))
        if is_watched("Assign", node.target):
            return [node, ast.Expr(call("deal_one", loaded(node.target)))]
        return node


def compiled(loader: importlib.machinery.SourceFileLoader, name: str) -> types.CodeType:
    tree = Rewriter().visit(ast.parse(loader.get_data(loader.path), loader.path))
    for place, node in enumerate(tree.body if loader.path == MAIN_FILE else ()):
        if node.lineno in JOB["set_up"]:
            block: list[ast.stmt] = [ast.With([ast.withitem(call("set_up"))], [node])]
            if isinstance(node, ast.If) and "__main__" in ast.unparse(node.test):
                as_main = ast.parse(ast.unparse(node.test).replace("__name__", "'__main__'"), mode="eval").body
                block = [node, ast.With([ast.withitem(call("set_up"))], [ast.If(as_main, node.body, node.orelse)])]
            tree.body[place] = ast.If(ast.Constant(True), block, [])
    return compile(ast.fix_missing_locations(tree), loader.path, "exec", dont_inherit=True)


def is_own(path: str) -> bool:
    return path.startswith(FOLDER) and "site-packages" not in path


def get_code(loader: importlib.machinery.SourceFileLoader, name: str) -> types.CodeType:
    return compiled(loader, name) if is_own(loader.path) else PLAIN_GET_CODE(loader, name)


def run_file(name: str) -> dict:
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__, module.__package__ = MAIN_FILE, name.rpartition(".")[0]
    exec(compiled(importlib.machinery.SourceFileLoader(name, module.__file__), name), vars(module))  # noqa: S102
    return vars(module)


def main() -> None:
    root, name = FOLDER, os.path.splitext(JOB["file"])[0]
    while os.path.isfile(os.path.join(root, "__init__.py")):
        root, package = os.path.split(root)
        name = f"{package}.{name}"
    sys.path[:1], sys.argv[:] = [FOLDER, root], [JOB["file"]]
    while True:
        STAGE.is_watching = False
        with contextlib.suppress(GameOver):
            play(name)
        for module in [key for key, module in sys.modules.items() if is_own(getattr(module, "__file__", None) or "")]:
            del sys.modules[module]


def play(name: str) -> None:
    while JOB["is_script"]:
        STAGE.is_watching = True
        run_file("__main__")
        STAGE.is_imported = True
    variables = run_file(name)
    STAGE.is_imported = True
    driver: dict = {}
    exec(JOB["driver"], variables, driver)  # noqa: S102
    driver["entry"]()


HELPERS = {
    "_deal": deal,
    "_deal_one": deal_one,
    "_noted": noted,
    "_added": added,
    "_grower": grower,
    "_set_up": set_up,
    "_finished": finished,
    "_use_up": use_up,
    "_begin_watching": lambda: setattr(STAGE, "is_watching", True),
    "_is_stream": lambda value: isinstance(value, Iterator),
    "_kind": lambda value: type(value).__name__,
    "_like": lambda written, value: float(value) if isinstance(written, float) and isinstance(value, int) else value,
    "list": list,
    "StopIteration": StopIteration,
}
vars(builtins).update({"_drought" + name: helper for name, helper in HELPERS.items()})
PLAIN_GET_CODE = importlib.machinery.SourceFileLoader.get_code
importlib.machinery.SourceFileLoader.get_code = get_code
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
if JOB["is_game"]:
    # The odds are over all seeds, and each game runs the file afresh.
    random.seed = lambda *_, **__: None
if WATCH["action"] == "Print":
    sys.stdout = Output()
try:
    main()
except BaseException as error:  # noqa: BLE001 (whatever ends the game is the reply)
    STAGE.is_imported |= bool(DEALS)
    reply(f"{type(error).__name__}: {error}"[:300])
