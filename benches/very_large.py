#!/usr/bin/env python3
"""Solves TGM3's droughts, and sets each figure against the 95% interval from a billion simulated deals.

Run it from the project's root after `cargo build --release`. It takes about 20 minutes, and 12 GB.
"""

from __future__ import annotations

import json
import resource
import subprocess
import time
from collections.abc import Iterator
from typing import Any

from harness import command_line

LENGTHS = "8,12,13,16,20,30"
RAISED = ["--max-states", "12000000", "--max-work", "2000"]

Json = dict[str, Any]


def figures(answer: Json) -> Iterator[tuple[str, Json]]:
    yield "variance", answer["gap"]["variance"]
    yield "wait", answer["wait"][0]["mean"]
    for row in answer["drought"]:
        for name in ("after", "window", "start"):
            yield f"{name}({row['k']})", row[name]


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--model", default="tgm3")
    options = parser.parse_args()
    command = [options.binary, "odds", options.model, "-k", LENGTHS, "--json"]

    began = time.perf_counter()
    solved = json.loads(subprocess.check_output(command + RAISED))
    seconds, usage = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{solved['method']}, {solved['states']}: {seconds:.0f} s, {usage.ru_maxrss / 1024:.0f} MB")
    print(f"The longest gap is {solved['gap']['max']}: {' '.join(solved['gap'].get('witness') or [])}")

    simulated = json.loads(subprocess.check_output([*command, "--deals", "1000000000"]))
    print("\n| Figure | Solved | Error | Simulated | Inside |\n|---|--:|--:|--:|---|")
    for (name, value), (_, estimate) in zip(figures(solved), figures(simulated), strict=True):
        low, high = estimate["low"], estimate["high"]
        inside = "yes" if low <= value["approx"] <= high else "no"
        print(f"| {name} | {value['approx']:.9g} | {value.get('error', 0):.1g} | {low:.6g} to {high:.6g} | {inside} |")


if __name__ == "__main__":
    main()
