#!/usr/bin/env python3
"""Times plans, totals and costs, and a plan against GGanalysis.

Run it from the project's root after `cargo build --release`. GGanalysis is skipped unless it can be imported.
"""

from __future__ import annotations

import importlib.util
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import command_line, measure

PLAN = ["plan", "genshin-5*7", "genshin-weapon*5"]

SAME_SUM = """
import time
import GGanalysis.games.genshin_impact as genshin
began = time.perf_counter()
total = genshin.up_5star_character(7, cr_counter=1) * genshin.up_5star_ep_weapon(5)
print(total.exp, time.perf_counter() - began)
"""


def write_loot(path: Path, dearest: int) -> None:
    """200 rows, of which the dearer are the rarer."""
    dice = random.Random(1)
    values = sorted(dice.randrange(dearest) for _ in range(200))
    rows = [f"item {place},{1000 / (place + 1):.2f},{value}" for place, value in enumerate(values)]
    path.write_text("\n".join(["item,weight,gold", *rows]))


def write_ladder(path: Path) -> None:
    """Ten levels whose prices are in the billions and share no factor."""
    dice = random.Random(1)
    rows = ["from,to,chance,silver", "10,10,1,0"]
    for level in range(10):
        price, chance = dice.randrange(10**9, 10**10), 90 - 6 * level
        rows += [f"{level},{level + 1},{chance}%,{price}", f"{level},{max(level - 1, 0)},{100 - chance}%,{price}"]
    path.write_text("\n".join(rows))


def questions(binary: str, repeats: int) -> None:
    print("| Question | Time | Memory |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        cases = [("`plan 'genshin-5*7' 'genshin-weapon*5'`", PLAN)]
        for dearest in (10**3, 10**5, 10**9):
            table = Path(folder, f"{dearest}.csv")
            write_loot(table, dearest)
            words = ["odds", str(table), "--value", "gold", "--game", "10000"]
            cases.append((f"The total of 10,000 deals from 200 rows worth up to {dearest:,}", words))
        ladder = Path(folder, "ladder.csv")
        write_ladder(ladder)
        words = ["chain", str(ladder), "--to", "10", "--cost", "silver"]
        cases.append(("The cost of ten upgrades priced in billions", words))
        for name, words in cases:
            run = measure([binary, *words], repeats)
            print(f"| {name} | {run.seconds:.3f} s | {run.megabytes:.0f} MB |", flush=True)


def race(binary: str, repeats: int) -> None:
    if importlib.util.find_spec("GGanalysis") is None:
        print("\nGGanalysis is skipped: put a clone of OneBST/GGanalysis on PYTHONPATH")
        return
    peer = [sys.executable, "-c", SAME_SUM]
    theirs, inside = map(float, subprocess.check_output(peer).split())
    ours = json.loads(subprocess.check_output([binary, *PLAN, "--json"]))["total"]["mean"]["approx"]
    if abs(ours - theirs) > 1e-6:
        sys.exit(f"the mean is {ours} here and {theirs} in GGanalysis")
    print(f"\nGGanalysis: {measure(peer, repeats).seconds:.3f} s, of which {inside:.3f} s comes after its imports")


def main() -> None:
    options = command_line(__doc__, repeats=5).parse_args()
    questions(options.binary, options.repeats)
    race(options.binary, options.repeats)


if __name__ == "__main__":
    main()
