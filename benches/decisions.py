#!/usr/bin/env python3
"""Times `drought best` against Storm, on the least mean cost of seeded decision processes.

Run it from the project's root after `cargo build --release`, with stormpy installed. Both read the same .drn file. Our time is the whole
process, and Storm's is reading and solving. Each answer is checked against Storm's.
"""

from __future__ import annotations

import argparse
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path

from harness import command_line, measure

Action = tuple[int, dict[int, int]]
"""A cost, and the chance in tenths of each next state."""

Shape = Callable[[int, int, random.Random], Iterator[Action]]
"""Yields the actions of a state, given the goal's number and its own."""


def sparse(goal: int, state: int, dice: random.Random) -> Iterator[Action]:
    """Three actions of three random steps each. One state in ten can arrive, and the first action leads round a ring."""
    for action in range(3):
        targets = dice.sample(range(goal), 3)
        if action == 0 and (state + 1) % goal not in targets:
            targets[0] = (state + 1) % goal
        if action == 1 and state % 10 == 9:
            targets[0] = goal
        first, second = sorted(dice.sample(range(1, 10), 2))
        yield dice.randint(1, 9), dict(zip(targets, (first, second - first, 10 - second), strict=True))


def ladder(_: int, state: int, dice: random.Random) -> Iterator[Action]:
    """A failure loses a rung, unless a scroll is paid for."""
    chance, price = dice.randint(3, 9), dice.randint(1, 9)
    yield price, {state + 1: chance, max(state - 1, 0): 10 - chance}
    yield price + 10, {state + 1: chance, state: 10 - chance}


PROCESSES: list[tuple[Shape, int]] = [(sparse, 300), (sparse, 2_000), (sparse, 20_000), (ladder, 100_000)]


def write(shape: Shape, goal: int, path: Path) -> None:
    dice, lines = random.Random(goal), []
    for state in range(goal):
        lines.append(f"state {state} [0]{' init' * (state == 0)}")
        for number, (cost, steps) in enumerate(shape(goal, state, dice)):
            lines += [f"\taction {number} [{cost}]", *(f"\t\t{to} : 0.{steps[to]}" for to in sorted(steps))]
    lines += [f"state {goal} [0] goal", "\taction 0 [0]", f"\t\t{goal} : 1"]
    choices = sum(line.startswith("\taction") for line in lines)
    header = f"@type: MDP\n@parameters\n\n@reward_models\ncost\n@nr_states\n{goal + 1}\n@nr_choices\n{choices}\n@model\n"
    path.write_text(header + "\n".join(lines) + "\n")


def storm(path: str, arithmetic: str) -> None:
    """Prints its seconds and the value. In floats it uses sound value iteration, to its default of one part in a million."""
    import stormpy
    from stormpy import environments

    settings = environments.exact() if arithmetic == "exact" else environments.sound()
    if arithmetic == "float":
        settings.solver().min_max().method = environments.MinMaxMethod.SOUND_VALUE_ITERATION
    began = time.perf_counter()
    model = stormpy.build_model_from_drn[stormpy.Rational if arithmetic == "exact" else float](path)
    result = stormpy.model_checking(model, stormpy.parse_property('Rmin=? [F "goal"]'), environment=settings)
    print(time.perf_counter() - began, result.get_value(0))


def race(binary: str, path: Path, arithmetic: str, repeats: int, patience: float) -> str:
    command = [binary, "best", str(path), "--to", "goal", "--cost", "cost", f"--{arithmetic}", "--max-work", "1000"]
    ours = subprocess.run(command, check=False, capture_output=True, text=True)
    seconds = None if ours.returncode else measure(command, repeats).seconds
    cell = "refused" if seconds is None else f"{seconds:.3g} s"
    try:
        peer = [sys.executable, __file__, "--storm", str(path), arithmetic]
        *_, theirs, value = subprocess.check_output(peer, text=True, timeout=patience).split()
    except subprocess.TimeoutExpired:
        return f"{cell} | over {patience:.0f} s | " + ("" if seconds is None else f"over {patience / seconds:.0f}×")
    if seconds is None:
        return f"{cell} | {float(theirs):.3g} s | "
    found = re.search(r"value = (\S+)" if arithmetic == "exact" else r"costs ≈?(\S+)", ours.stdout)
    if not found or abs(Fraction(found[1]) / Fraction(value) - 1) > (0 if arithmetic == "exact" else 1e-5):
        sys.exit(f"Storm disagrees on {path.stem}")
    return f"{cell} | {float(theirs):.3g} s | {float(theirs) / seconds:.3g}×"


def main() -> None:
    parser = command_line(__doc__, repeats=3)
    parser.add_argument("--patience", type=float, default=60, help="the seconds after which Storm is stopped")
    parser.add_argument("--storm", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    sys.set_int_max_str_digits(0)
    if options.storm:
        return storm(*options.storm)
    print("| Process | In | drought | Storm | Ratio |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for shape, size in PROCESSES:
            path = Path(folder, f"{shape.__name__}-{size}.drn")
            write(shape, size, path)
            for arithmetic, name in (("exact", "fractions"), ("float", "floats")):
                cells = race(options.binary, path, arithmetic, options.repeats, options.patience)
                print(f"| {shape.__name__} {size:,} | {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
