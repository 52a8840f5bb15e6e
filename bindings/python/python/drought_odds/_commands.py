"""A function for each command."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from . import _flags, _logs, _results, _words
from ._answer import Answer
from ._call import Call
from ._engine import DroughtError

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _each(items: tuple[object, ...]) -> tuple[object, ...]:
    """Models or steps may come as one list, which a matrix is told from by its rows."""
    only = items[0] if len(items) == 1 and isinstance(items[0], list | tuple) else ()
    return tuple(only) if any(isinstance(item, str) or callable(item) for item in only) else items


def _letters(in_: object) -> object:
    return [f"{name}:{letter}" for name, letter in in_.items()] if isinstance(in_, Mapping) else in_


def odds(model: object, **flags: Unpack[_flags.Odds]) -> _results.Odds:
    """Drought odds, waits and closed forms for a randomiser.

    Args:
        model: A built-in's name, a path, a function, generator or method, a matrix, or a dict of weights.
        target: The symbol or symbols that count as a hit.
        k: The drought lengths.
        game: Asks about the next so many deals.
        given, pity, guaranteed: What has just been seen.
        hits, pattern, collect, until: Something to wait for. Several patterns race, and a dict collects copies.
        rates: Makes every symbol's rate the main table.
        within, sure: For each wait, the chance within so many deals, and the deals to be so many per cent sure.
        value, at_least: What each symbol is worth, and totals for the game.
        set: The model's parameters, as a dict.
        exact: Gives every fraction in full, and refuses rather than round or simulate.
        explain: Adds the working.

    >>> odds("nes", k=12).closed_form.after
    (27/28)·(47/56)^(k-1) for k ≥ 1
    """
    return Call("odds", _flags.Odds, flags).on(model).answer(_results.Odds)


def formula(
    model: object, in_: str | Iterable[str] | Mapping[str, str], **flags: Unpack[_flags.Formula]
) -> _results.Formulas:
    """The figures of `odds` as formulas in a model's parameters.

    Args:
        in_: The parameters that become letters: `"p"`, `"items:n"` or `{"base": "p"}`.

    >>> formula("nes", {"items": "n"}).rate
    1/n
    """
    return Call("formula", _flags.Formula, flags).add("in_", _letters(in_)).on(model).answer(_results.Formulas)


def outcome(
    function: object, in_: str | Iterable[str] | Mapping[str, str] | None = None, **flags: Unpack[_flags.Outcome]
) -> _results.Outcome:
    """The distribution of what one call of a function returns, from a fresh start. The function is read, and not run.

    Args:
        function: It plays one whole game. A path such as `"game.py:play"` will do too.
        in_: Parameters that become letters, as in `formula`. Each mean and chance is then a formula.
        at_least, at_most: Amounts whose chances are wanted.
        sure: For each percentage, the amount that so many games stay within.
        set: Its arguments or constants, as a dict.
    """
    return Call("outcome", _flags.Outcome, flags).add("in_", _letters(in_)).on(function).answer(_results.Outcome)


def plan(*steps: object, **flags: Unpack[_flags.Plan]) -> _results.Plan:
    """The deals for several things in turn.

    Args:
        steps: Each is a model, `"model*copies"` or `(model, copies)`. A model that comes again carries on.
        target: What each step waits for, as a list with None for a model's own.

    >>> plan(("genshin", 2), "genshin").total.max
    540
    """
    targets = flags.pop("target", None)
    call = Call("plan", _flags.Plan, flags)
    for step in steps[0] if len(steps) == 1 and isinstance(steps[0], list) else steps:
        match step:
            case tuple((model, copies)) if not _words.is_several(copies):
                call.arguments.append(f"{call.name_of(model)}*{_words.scalar(copies)}")
            case _:
                call.on(step)
    if targets is not None:
        for target in targets if _words.is_several(targets) else [targets]:
            call.add("target", "-" if target is None else target)
    return call.answer(_results.Plan)


def chain(matrix: object, /, **flags: Unpack[_flags.Chain]) -> _results.Chain:
    """Solves a finite Markov chain: its classes, its long run, and arriving somewhere.

    Args:
        matrix: Rows as lists, a dict of dicts, a NumPy, pandas, SciPy or SymPy matrix, a path, or any model.
            Entries may be formulas, such as `"1-p"`.
        from_: A state, a dict of states and chances, or `"all"`.
        to: The states to arrive in.
        steps: The distribution after so many steps, a forecast over a `range`, or formulas in a letter.
        normalise: The entries are counts.
        float: Solves in floating point, with a proved error.

    >>> chain([[0.9, 0.1], [0.5, 0.5]]).long_run
    [5/6, 1/6]
    """
    return Call("chain", _flags.Chain, flags).on(matrix).answer(_results.Chain)


def best(process: object, /, **flags: Unpack[_flags.Best]) -> _results.Best:
    """Finds the best way to play, where the player has choices.

    Args:
        process: Steps with the columns from, action, to and chance, as a `DataFrame`, a list of dicts or a path.
            It may also be a function that plays one whole game.
        to: The states to arrive in.
        cost: The column whose mean is to be least. Without one, the chance of arriving is to be greatest.
        decide: For a game, the function that chooses and what it may return, such as `{hold: [True, False]}`.
        maximise, minimise: For a game, a figure such as `"outcome.mean"`.

    >>> steps = [("shut", "pick", "open", 0.25, 1), ("shut", "pick", "shut", 0.75, 1), ("shut", "key", "open", 1, 5)]
    >>> best([dict(zip(["from", "action", "to", "chance", "gold"], step)) for step in steps], to="open", cost="gold").policy
    {'shut': ['pick']}
    """
    return Call("best", _flags.Best, flags).on(process).answer(_results.Best)


def check(model: object, *logs: object, **flags: Unpack[_flags.Check]) -> _results.Check:
    """Tests logs, or the figures that a simulation printed, against a model.

    Args:
        logs: Each is a game: any iterable of deals, a string of them, a `DataFrame` or a path. A `Counter` is a tally.
        symbols: What the log's numbers or words stand for.
        claim, deals: In place of a log: figures such as `{"after(12)": "0.1389"}`, and the length of their run.
        alpha: The chance of rejecting a true log.

    >>> check("7-bag", "IOTSZJLLJZSTOI").verdict
    'consistent'
    """
    call = Call("check", _flags.Check, flags).on(model)
    call.arguments += [_logs.name_of(log, call) for log in logs]
    return call.answer(_results.Check)


def identify(log: object, *models: object, **flags: Unpack[_flags.Identify]) -> _results.Identification:
    """Ranks models by how likely each makes a log. Without any, it ranks the built-ins.

    >>> identify("IOTSZJLLJZSTOI", "pure", "7-bag").ranking[0].model
    '7-bag'
    """
    call = Call("identify", _flags.Identify, flags)
    call.arguments.append(_logs.name_of(log, call))
    return call.on(*_each(models)).answer(_results.Identification)


def fit(log: object, model: object = None, **flags: Unpack[_flags.Fit]) -> _results.Fit:
    """Estimates a chain from a log, or with a model and `vary` the likeliest value of a parameter.

    Args:
        log: As for `check`.
        vary: The parameter and its range, such as `"c=0.01..1"`.
        order: The orders of chain to compare, such as `range(3)`.
        waits: The log lists the deals that each hit took.

    >>> fit("sun sun rain sun rain rain sun").counts
    [[1, 2], [2, 1]]
    """
    call = Call("fit", _flags.Fit, flags)
    call.arguments.append(_logs.name_of(log, call))
    return call.on(*([] if model is None else [model])).answer(_results.Fit)


def compare(*models: object, names: Iterable[str] | None = None, **flags: Unpack[_flags.Compare]) -> _results.Designs:
    """Sets randomisers side by side, and tests requirements such as `require="p99<=15"`.

    Args:
        names: What to call each model. A model that is given as text may also be `"NAME=model"`.
        show: The only figures to show, on which the rows then compete.

    >>> [row.passed for row in compare("nes", "7-bag", require="max<=12").rows]
    [False, True]
    """
    call = Call("compare", _flags.Compare, flags).on(*_each(models))
    if names is not None:
        called = [names] if isinstance(names, str) else list(names)
        if len(called) != len(call.arguments) or any(set(name) & set("=([{") or not name.strip() for name in called):
            raise DroughtError("names= needs a name for each model, with no = or bracket in it")
        call.arguments = [f"{name}={model}" for name, model in zip(called, call.arguments, strict=True)]
    return call.answer(_results.Designs)


def sweep(
    model: object, vary: Mapping[str, _flags.Amounts] | str | Iterable[str], **flags: Unpack[_flags.Sweep]
) -> _results.Designs:
    """Compares one randomiser over values of its parameters.

    >>> [row.gap.p99 for row in sweep("history", {"rolls": range(1, 3)}).rows]
    [29, 21]
    """
    return Call("sweep", _flags.Sweep, flags).add("vary", vary).on(model).answer(_results.Designs)


def tune(
    model: object,
    vary: Mapping[str, tuple[_flags.Amount, _flags.Amount] | range | str] | str,
    goal: Mapping[str, _flags.Amount] | str,
    **flags: Unpack[_flags.Tune],
) -> _results.Tuning:
    """Solves for the parameter that meets a goal.

    Args:
        vary: The parameter and the ends of its range. Whole ends mean whole values.
        goal: The figure to reach, such as `"rate=25%"` or `"p99<=17"`.

    >>> tune("drop", {"p": (0.01, 0.9)}, "mean=3").value
    1/4
    """
    call = Call("tune", _flags.Tune, flags).add("goal", goal)
    if isinstance(vary, Mapping):
        vary = {
            name: "..".join(map(_words.scalar, ends)) if isinstance(ends, tuple | list) else ends
            for name, ends in vary.items()
        }
    return call.add("vary", vary).on(model).answer(_results.Tuning)


def simulate(
    model: object, deals: _flags.Amount = 100, seed: int | None = None, **flags: Unpack[_flags.Simulate]
) -> _results.Deals:
    """Deals symbols from a randomiser. Without a seed it takes a new one, which the answer holds.

    >>> sorted(simulate("7-bag", 7).deals)
    ['I', 'J', 'L', 'O', 'S', 'T', 'Z']
    """
    call = Call("simulate", _flags.Simulate, flags).add("deals", deals).add("seed", seed)
    return call.on(model).answer(_results.Deals)


def export(model: object, **flags: Unpack[_flags.Export]) -> _results.Export:
    """A model's chain as `format` "csv", "tra", "drn", "mtx" or "dot". `output` writes it to a file too.

    >>> export([[0, 1], [1, 0]], format="tra").text.splitlines()
    ['2 2', '0 1 1', '1 0 1']
    """
    return Call("export", _flags.Export, flags).on(model).answer(_results.Export)


def list_models(name: str | None = None) -> Answer:
    """The built-in randomisers, or one's rules, parameters and sources.

    >>> list_models("drop").parameters[0].name
    'p'
    """
    call = Call("list", _flags.List, {})
    call.arguments += [] if name is None else [_words.scalar(name)]
    return call.answer(Answer)
