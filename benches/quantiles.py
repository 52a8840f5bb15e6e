#!/usr/bin/env python3
"""Measures how often the interval of a simulated quantile holds the exact one.

Run it from the project's root after `cargo build --release`. Each question is solved once, and then simulated under
many seeds by allowing it no states. It exits with 1 if some interval covers too seldom.
"""

from __future__ import annotations

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from harness import command_line

LEVELS = ["50", "90", "99", "99.9"]
LEAST_COVERAGE = 0.94

# The words of a question, and where its time is in the answer.
QUESTIONS = [
    (["nes", "--collect"], "collect"),
    (["drop(p=1/50)", "--pattern", "hit"], "pattern"),
    (["genshin", "--collect", "featured*2"], "collect"),
]
LENGTHS = [200_000, 2_000_000]


def quantiles(binary: str, words: list[str], field: str) -> list[dict[str, Any]]:
    command = [binary, "odds", *words, "--sure", ",".join(LEVELS), "--json"]
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return list(answer[field]["sure"])


def intervals(binary: str, words: list[str], field: str, deals: int, seed: int) -> list[dict[str, Any]]:
    simulated = [*words, "--max-states", "0", "--deals", str(deals), "--seed", str(seed)]
    return [row["intervals"]["deals"] for row in quantiles(binary, simulated, field)]


def main() -> int:
    parser = command_line(__doc__)
    parser.add_argument("--seeds", type=int, default=400)
    options = parser.parse_args()
    print("| Question | Deals | " + " | ".join(f"p{level}" for level in LEVELS) + " | p99.9 with no upper end |")
    print("|---|--:|" + "--:|" * (len(LEVELS) + 1))
    least = 1.0
    for words, field in QUESTIONS:
        exact = [row["deals"] for row in quantiles(options.binary, words, field)]
        for deals in LENGTHS:
            with ThreadPoolExecutor(2) as pool:
                runs = list(pool.map(partial(intervals, options.binary, words, field, deals), range(options.seeds)))
            covered = [
                sum(run[at]["low"] <= value <= (run[at]["high"] or value) for run in runs) / len(runs)
                for at, value in enumerate(exact)
            ]
            open_ended = sum(run[-1]["high"] is None for run in runs) / len(runs)
            least = min(least, *covered)
            shares = " | ".join(f"{share:.1%}" for share in [*covered, open_ended])
            print(f"| `{' '.join(words)}` | {deals:,} | {shares} |", flush=True)
    return int(least < LEAST_COVERAGE)


if __name__ == "__main__":
    sys.exit(main())
