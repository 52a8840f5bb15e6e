#!/usr/bin/env python3
"""Times `drought chain` against FLINT and Storm on exact stationary distributions.

Run it from the project's root after `cargo build --release`. Our time is the whole process: reading the
file, solving, and printing every fraction as JSON. A peer's time is its solve alone. A peer that isn't
installed (`pip install python-flint stormpy`) is skipped. Each answer is checked against the peer's.
"""

from __future__ import annotations

import importlib.util
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from pathlib import Path

from harness import command_line, measure

Row = Counter[int]
"""The whole weight of each step from one state."""

Shape = Callable[[int, random.Random], Iterator[Iterable[int]]]
"""Yields the successors of each state in turn, for a size."""

Peer = Callable[[list[Row], Path], tuple[float, Fraction]]
"""Returns its seconds, and the stationary share of state 0."""


def dense(size: int, _: random.Random) -> Iterator[Iterable[int]]:
    return (range(size) for _ in range(size))


def sparse(size: int, dice: random.Random) -> Iterator[Iterable[int]]:
    return ([(state + 1) % size, *dice.choices(range(size), k=3)] for state in range(size))


def grid(side: int, _: random.Random) -> Iterator[Iterable[int]]:
    for state in range(side * side):
        row, column = divmod(state, side)
        moves = {-side: row > 0, -1: column > 0, 1: column < side - 1, side: row < side - 1}
        yield [state + move for move, stays_inside in moves.items() if stays_inside]


def birth(size: int, _: random.Random) -> Iterator[Iterable[int]]:
    return ([max(state - 1, 0), state, min(state + 1, size - 1)] for state in range(size))


def cycle(size: int, _: random.Random) -> Iterator[Iterable[int]]:
    return ([(state + 1) % size] for state in range(size))


def weighted_rows(shape: Shape, size: int) -> Iterator[Row]:
    """Gives every step a seeded weight from 1 to 9."""
    dice = random.Random(size)
    for successors in shape(size, dice):
        row: Row = Counter()
        for successor in successors:
            row[successor] += dice.randint(1, 9)
        yield row


def write_chain(shape: Shape, size: int, path: Path) -> None:
    """Writes PRISM's format, a row at a time, so that this process stays small beside the one that it measures."""
    states = steps = 0
    for row in weighted_rows(shape, size):
        states, steps = states + 1, steps + len(row)
    with path.open("w") as out:
        out.write(f"{states} {steps}\n")
        for state, row in enumerate(weighted_rows(shape, size)):
            total = row.total()
            out.writelines(f"{state} {to} {weight}/{total}\n" for to, weight in sorted(row.items()))


def flint(rows: list[Row], _: Path) -> tuple[float, Fraction]:
    """Dixon's method, FLINT's fastest here, on the balance equations in small whole numbers."""
    from flint import fmpq_mat

    size = len(rows)
    flows, first = fmpq_mat(size, size), fmpq_mat(size, 1)
    for state, row in enumerate(rows):
        for to, weight in row.items():
            flows[to, state] = weight
        flows[state, state] -= row.total()
    # The first balance follows from the others, so it makes way for fixing the scale.
    for state in range(size):
        flows[0, state] = int(state == 0)
    first[0, 0] = 1
    began = time.perf_counter()
    solution, _ = flows.solve(first, algorithm="dixon").numer_denom()
    weights = [solution[state, 0] * row.total() for state, row in enumerate(rows)]
    shares = fmpq_mat(size, 1, weights) / sum(weights)
    return time.perf_counter() - began, Fraction(str(shares[0, 0]))


def storm(rows: list[Row], model_file: Path) -> tuple[float, Fraction]:
    """Sparse LU in fractions on expected visiting times, Storm's fastest here. It reads our own export."""
    import stormpy
    from stormpy import environments

    model = stormpy.build_model_from_drn[stormpy.Rational](str(model_file))
    assert model.nr_states == len(rows)
    settings = environments.exact()
    settings.solver().set_linear_equation_solver_type(environments.EquationSolverType.EIGEN)
    algorithm = environments.SteadyStateDistributionAlgorithm.EXPECTED_VISITING_TIMES
    settings.modelchecker().steady_state_distribution_algorithm = algorithm
    began = time.perf_counter()
    shares = stormpy.analysis.compute_steady_state_distribution(model, environment=settings)
    return time.perf_counter() - began, Fraction(str(shares.get_value(0)))


RACES: list[tuple[Shape, int, str, str, Peer]] = [
    (dense, 1000, "FLINT", "flint", flint),
    (sparse, 2000, "FLINT", "flint", flint),
    (grid, 60, "FLINT", "flint", flint),
    (birth, 2000, "Storm", "stormpy", storm),
]

# The second size has ten times the steps of the first.
GROWTH: list[tuple[Shape, int, int]] = [
    (dense, 316, 1000),
    (sparse, 600, 6000),
    (grid, 30, 95),
    (birth, 2000, 20_000),
    (cycle, 100_000, 1_000_000),
]


def growth(binary: str, path: Path, repeats: int) -> None:
    print("| Chain | Time | Memory | Ten times the steps | Time | Memory |\n|---|--:|--:|---|--:|--:|")
    for shape, *sizes in GROWTH:
        cells = []
        for size in sizes:
            write_chain(shape, size, path)
            run = measure([binary, "chain", str(path), "--json"], repeats)
            cells += [f"{shape.__name__} {size:,}", f"{run.seconds:.3g} s", f"{run.megabytes:.0f} MB"]
        print(f"| {' | '.join(cells)} |", flush=True)


def races(binary: str, path: Path, repeats: int) -> None:
    print("| Chain | Digits | drought | Peer | Peer's time | Ratio |\n|---|--:|--:|---|--:|--:|")
    for shape, size, name, module, peer in RACES:
        write_chain(shape, size, path)
        command = [binary, "chain", str(path), "--json"]
        ours = measure(command, repeats).seconds
        share = Fraction(json.loads(subprocess.check_output(command))["long_run"][0]["exact"])
        comparison = "not installed | "
        if importlib.util.find_spec(module):
            export, rows = path.with_suffix(".drn"), list(weighted_rows(shape, size))
            subprocess.run([binary, "export", str(path), "-o", str(export)], check=True)
            results = [peer(rows, export)]
            while len(results) < repeats and sum(seconds for seconds, _ in results) < 8:
                results.append(peer(rows, export))
            if results[0][1] != share:
                sys.exit(f"{name} disagrees on {shape.__name__} {size}")
            theirs = statistics.median(seconds for seconds, _ in results)
            comparison = f"{theirs:.3g} s | {theirs / ours:.1f}×"
        digits = len(str(share.denominator))
        print(f"| {shape.__name__} {size:,} | {digits:,} | {ours:.3g} s | {name} | {comparison} |", flush=True)


def main() -> None:
    parser = command_line(__doc__, repeats=5)
    parser.add_argument("--only", choices=["growth", "races"])
    arguments = parser.parse_args()
    sys.set_int_max_str_digits(0)
    with tempfile.TemporaryDirectory() as folder:
        # Growth goes first: a child's peak memory starts from this process's own, which the peers swell.
        for table in (growth, races):
            if arguments.only in (None, table.__name__):
                table(arguments.binary, Path(folder, "chain.tra"), arguments.repeats)
                print()


if __name__ == "__main__":
    main()
