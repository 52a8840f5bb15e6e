#!/usr/bin/env python3
"""Times `drought outcome` beside a million games of the same function in CPython.

Run it from the project's root after `cargo build --release`. Times are CPU seconds of whole processes on one thread.
CPython plays for about a second, and its time is scaled up to a million games.
"""

from __future__ import annotations

import json
import statistics
import sys
from pathlib import Path

from harness import command_line, least_cpu

EXAMPLES = ["examples/python/forge.py:forge", "examples/python/duel.py:duel", "examples/python/stickers.py:packets"]

PLAY = """
import time
from {module} import *
games, began = 0, time.process_time()
while time.process_time() - began < 1:
    batch = max(1, games // 4)
    for _ in range(batch):
        {function}()
    games += batch
print((time.process_time() - began) * 1e6 / games)
"""


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("entries", nargs="*", default=EXAMPLES, help="each as FILE:FUNCTION, of a game that always returns")
    options = parser.parse_args()
    binary, times, ratios = options.binary, [], []
    print("| Game | Method | drought | A million games in CPython | Ratio |\n|---|---|--:|--:|--:|")
    for entry in options.entries:
        name, function = entry.rsplit(":", 1)
        path = Path(name).resolve()
        ours, output = least_cpu([binary, "outcome", f"{path.name}:{function}", "--json"], str(path.parent), 3)
        play = PLAY.format(module=path.stem, function=function)
        theirs = float(least_cpu([sys.executable, "-B", "-c", play], str(path.parent), 1)[1])
        times.append(ours)
        ratios.append(theirs / ours)
        method = json.loads(output)["method"]
        print(f"| `{path.name}:{function}` | {method} | {ours:.3f} s | {theirs:.1f} s | {ratios[-1]:,.0f}× |", flush=True)
    print(f"\nThe median is {statistics.median(times):.3f} s, and the median ratio {statistics.median(ratios):,.0f}×.")


if __name__ == "__main__":
    main()
