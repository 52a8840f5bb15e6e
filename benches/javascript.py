#!/usr/bin/env python3
"""Times the JavaScript reader: its simulation against Node, and whole runs.

Run it from the project's root after `cargo build --release`. Times are CPU seconds of whole processes on one thread.
"""

from __future__ import annotations

import json
import shutil
import sys
import tempfile
from pathlib import Path

from harness import command_line, least_cpu

EXAMPLES = Path("examples/javascript").resolve()

# A module, its dealer and a number of deals.
RACES = [("nes", "nextPiece", 5_000_000), ("pity", "pull", 5_000_000), ("unfair_sort", "nextPiece", 1_000_000)]

QUESTIONS = [
    "odds seven_bag.ts",
    "odds nes.js",
    "odds pity.js --target star",
    "odds seven_bag.ts --set copies=9",
    "odds unfair_sort.js",
    "outcome collector.js:play",
]


def races(binary: str, folder: str, repeats: int) -> None:
    print("| Dealer | Deals | drought | Node | Ratio |\n|---|--:|--:|--:|--:|")
    for module, entry, deals in RACES:
        ours, _ = least_cpu([binary, "simulate", f"{module}.js:{entry}", "-n", str(deals)], folder, repeats)
        loop = f"import {{ {entry} }} from './{module}.js'; for (let left = {deals}; left--; ) globalThis.last = {entry}();"
        theirs, _ = least_cpu(["node", "--input-type=module", "--eval", loop], folder, repeats)
        print(f"| `{module}.js` | {deals:,} | {ours:.2f} s | {theirs:.2f} s | {theirs / ours:.2f}× |", flush=True)


def questions(binary: str, folder: str, repeats: int) -> None:
    print("\n| Exact answer | Time |\n|---|--:|")
    for line in QUESTIONS:
        seconds, output = least_cpu([binary, *line.split(), "--json"], folder, repeats)
        if json.loads(output)["method"] != "exact":
            sys.exit(f"{line} is not exact")
        print(f"| `{line}` | {seconds:.3f} s |", flush=True)


def main() -> None:
    options = command_line(__doc__, repeats=3).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
        Path(folder, "package.json").write_text('{"type": "module"}')
        for part in (races, questions):
            part(options.binary, folder, options.repeats)


if __name__ == "__main__":
    main()
