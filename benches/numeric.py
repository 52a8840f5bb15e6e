#!/usr/bin/env python3
"""Times the questions that are too large for fractions, and `chain --float` against SciPy.

Run it from the project's root after `cargo build --release`. SciPy is skipped unless it is installed.
"""

from __future__ import annotations

import argparse
import importlib.util
import json
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from harness import command_line, measure
from solver import sparse, write_chain

MODELS = "benches/models"
UNEQUAL = " ".join(f"c{item}*{item + 1}" for item in range(30))

QUESTIONS = [
    "odds 'prd(c=0.0001)'",
    f"odds {MODELS}/absorbing.csv -t B -k 7 --game 1e9",
    f"odds {MODELS}/two_counters.py:Banner.pull -t mine --hits 7 --game 200",
    f"odds {MODELS}/two_counters.py:Banner.pull -t mine --hits 7 --game 200 --json",
    f"odds 'pure(items=\"{UNEQUAL}\")' --collect",
    "odds 'history(size=10,rolls=20,items=30)'",
    "odds 'nes-lfsr(jitter=7)'",
    "tune prd --vary c=0.0001..1 --goal rate=1%",
]

SCALED: list[Callable[[int], str]] = [
    lambda size: f"odds genshin-5 --hits 1..{7 * size}",
    lambda size: f"plan 'drop(p=1/500)*{20 * size}' --within {5_000 * size}",
    lambda size: f"plan 'genshin-5*{7 * size}' 'genshin-weapon*{5 * size}' --within {1_000 * size}",
    lambda size: f"odds nes --game {10_000 * size} --hits {1_400 * size}",
    lambda size: f"odds 'pity(base=0.0001,hard={2_000 * size})'",
    lambda size: f"odds 'marbles(hits=1,size={819 * size})'",
]


def questions(binary: str, repeats: int) -> None:
    print("| Command | Time | Memory |\n|---|--:|--:|")
    for line in QUESTIONS:
        run = measure([binary, *shlex.split(line)], repeats)
        shown = line.replace(UNEQUAL, "c0*1 c1*2 … c29*30")
        print(f"| `{shown}` | {run.seconds:.3g} s | {run.megabytes:.0f} MB |", flush=True)


def growth(binary: str, repeats: int) -> None:
    print("\n| Command | Time | Memory | At ten times each count | Memory |\n|---|--:|--:|--:|--:|")
    for line in SCALED:
        runs = [measure([binary, *shlex.split(line(size))], repeats) for size in (1, 10)]
        cells = [f"{run.seconds:.3g} s | {run.megabytes:.0f} MB" for run in runs]
        print(f"| `{line(1)}` | {' | '.join(cells)} |", flush=True)


def loot(rows: int) -> str:
    dice = random.Random(rows)
    return "item,weight,gold\n" + "".join(f"i{n},{dice.randint(1, 100)},{dice.randint(1, 5000)}\n" for n in range(rows))


def line_of_states(states: int) -> str:
    steps = "".join(f"{state},{state + 1},1/2\n{state},{state},1/2\n" for state in range(states - 1))
    return f"from,to,chance\n{steps}{states - 1},end,1\nend,end,1\n"


def dear_step(digits: int) -> str:
    return f"from,to,chance,gold\na,a,0.999,1e{digits - 1}\na,a,0.0005,3\na,b,0.0005,1\nb,b,1,0\n"


FILES: list[tuple[str, str, Callable[[int], str], int]] = [
    ("odds FILE --value gold --game 100", "rows", loot, 3_000),
    ("chain FILE --to end --within 5", "states in a line", line_of_states, 10_000),
    ("chain FILE --to b --cost gold", "digits in a price", dear_step, 10_000),
]


def files(binary: str, repeats: int) -> None:
    print("\n| Command | The file has | Time | Memory | At ten times that | Memory |\n|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for line, things, text, size in FILES:
            cells = []
            for count in (size, 10 * size):
                path.write_text(text(count))
                run = measure([binary, *line.replace("FILE", str(path)).split()], repeats)
                cells.append(f"{run.seconds:.3g} s | {run.megabytes:.0f} MB")
            print(f"| `{line}` | {size:,} {things} | {' | '.join(cells)} |", flush=True)


def scipy(path: Path) -> None:
    """Prints the seconds for reading the file and ARPACK's solve, without the imports, and the share of state 0."""
    import numpy
    from scipy import sparse as matrices
    from scipy.sparse import linalg

    began = time.perf_counter()
    words = path.read_text().replace("/", " ").split()
    size, steps = int(words[0]), numpy.array(words[2:], dtype=numpy.int64).reshape(-1, 4)
    flows = matrices.csr_array((steps[:, 2] / steps[:, 3], (steps[:, 1], steps[:, 0])), shape=(size, size))
    shares = linalg.eigs(flows, k=1, which="LR", v0=numpy.ones(size))[1][:, 0].real
    print(time.perf_counter() - began, shares[0] / shares.sum())


def races(binary: str, repeats: int) -> None:
    print("\n| Chain | drought | Memory | SciPy | Ratio |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "chain.tra")
        for size in (20_000, 1_000_000):
            write_chain(sparse, size, path)
            command = [binary, "chain", str(path), "--float", "--json"]
            run, comparison = measure(command, repeats), "not installed | "
            if importlib.util.find_spec("scipy"):
                peer = [sys.executable, __file__, "--scipy", str(path)]
                results = [list(map(float, subprocess.check_output(peer).split())) for _ in range(repeats)]
                share = json.loads(subprocess.check_output(command))["long_run"][0]["approx"]
                if abs(results[0][1] / share - 1) > 1e-8:
                    sys.exit(f"SciPy disagrees on sparse {size}")
                seconds = statistics.median(seconds for seconds, _ in results)
                comparison = f"{seconds:.3g} s | {seconds / run.seconds:.1f}×"
            print(f"| sparse {size:,} | {run.seconds:.3g} s | {run.megabytes:.0f} MB | {comparison} |", flush=True)


def main() -> None:
    parser = command_line(__doc__, repeats=3)
    parser.add_argument("--only", choices=["questions", "growth", "files", "races"])
    parser.add_argument("--scipy", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.scipy:
        scipy(options.scipy)
        return
    for table in (questions, growth, files, races):
        if options.only in (None, table.__name__):
            table(options.binary, options.repeats)


if __name__ == "__main__":
    main()
