#!/usr/bin/env python3
"""Times whole runs of `drought`, and two of them against Storm.

Run it from the project's root after `cargo build --release`. Storm is skipped unless stormpy is installed.
"""

from __future__ import annotations

import importlib.util
import json
import shlex
import subprocess
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

from harness import command_line, measure

PYTHON = "examples/python"

QUESTIONS = [
    "odds nes",
    "odds 7-bag",
    "odds tgm2",
    "odds genshin",
    "odds nes -k 1000000",
    "odds tgm3",
    "odds nes --game 1000 -k 13",
    "odds genshin --hits 7 --game 1260",
    "odds pure --collect",
    "odds 'pure(items=100)' --collect",
    "odds nes --game 100000",
    "odds genshin --game 100000",
    f"odds {PYTHON}/nes.py",
    f"odds {PYTHON}/seven_bag.py",
    f"odds {PYTHON}/tgm2.py",
    f"odds {PYTHON}/seven_bag.py --set COPIES=9",
    "compare pure nes nes-rom gameboy tgm1 tgm2 7-bag 14-bag",
    "sweep history --vary size=1..6 --vary rolls=1..8",
    "tune prd --vary c=0.01..1 --goal rate=25%",
]

RACES: list[tuple[str, list[str]]] = [("63-bag", ["bag", "9"]), ("history(size=6, rolls=6)", ["history", "6", "6"])]

LOG_LENGTHS = (5_000_000, 50_000_000)

FITS = [("prd(c=0.085)", "c=0.01..1"), ("history", "rolls=1..10")]


def questions(binary: str, repeats: int) -> None:
    print("| Command | Time | Memory |\n|---|--:|--:|")
    for line in QUESTIONS:
        run = measure([binary, *shlex.split(line)], repeats)
        print(f"| `{line}` | {run.seconds:.3f} s | {run.megabytes:.0f} MB |", flush=True)


def logs(binary: str, repeats: int) -> None:
    print("\n| Command | Deals | Time | Deals a second | Memory |\n|---|--:|--:|--:|--:|")
    cases = [("check", model, length) for model in ("nes", "7-bag") for length in LOG_LENGTHS]
    cases += [("fit", "nes", length) for length in LOG_LENGTHS]
    with tempfile.TemporaryDirectory() as folder:
        for command, model, length in [*cases, ("identify", "nes", 1_000)]:
            log = Path(folder, "log.txt")
            with log.open("w") as out:
                subprocess.run([binary, "simulate", model, "-n", str(length), "--seed", "1"], stdout=out, check=True)
            words = [command, model] if command == "check" else [command]
            run = measure([binary, *words, str(log), *([] if command == "fit" else ["--alpha", "1e-9"])], repeats)
            pace = f"{length / run.seconds / 1e6:.0f} million" if command != "identify" else ""
            print(f"| `{' '.join(words)}` | {length:,} | {run.seconds:.2f} s | {pace} | {run.megabytes:.0f} MB |", flush=True)
        for model, vary in FITS:
            with log.open("w") as out:
                subprocess.run([binary, "simulate", model, "-n", "10000", "--seed", "1"], stdout=out, check=True)
            words = [model.split("(")[0], "--vary", vary]
            run = measure([binary, "fit", str(log), *words, "--alpha", "1e-9"], repeats)
            print(f"| `fit LOG {' '.join(words)}` | 10,000 | {run.seconds:.2f} s |  | {run.megabytes:.0f} MB |", flush=True)


def races(binary: str, repeats: int) -> None:
    if importlib.util.find_spec("stormpy") is None:
        print("\nStorm is skipped: pip install stormpy")
        return
    print("\n| Model | drought | Memory | Storm | Ratio |\n|---|--:|--:|--:|--:|")
    for model, arguments in RACES:
        command = [binary, "odds", model, "-k", "12", "--json"]
        ours = json.loads(subprocess.check_output(command))["drought"][0]["after"]["exact"]
        run = measure(command, repeats)
        peer = subprocess.check_output([sys.executable, str(Path(__file__).with_name("storm.py")), *arguments], text=True)
        seconds, theirs = peer.split()[-2:]
        if Fraction(ours) != Fraction(theirs):
            sys.exit(f"{model}: after(12) is {ours} here and {theirs} in Storm")
        ratio = float(seconds) / run.seconds
        print(f"| `{model}` | {run.seconds:.3f} s | {run.megabytes:.0f} MB | {float(seconds):.1f} s | {ratio:.0f}× |", flush=True)


def main() -> None:
    options = command_line(__doc__, repeats=5).parse_args()
    for part in (questions, logs, races):
        part(options.binary, options.repeats)


if __name__ == "__main__":
    main()
