#!/usr/bin/env python3
"""Times questions about large drop tables, each at two sizes.

Run it from the project's root after `cargo build --release`. Times are CPU seconds of whole processes on one thread.
"""

from __future__ import annotations

import json
import random
import tempfile
from pathlib import Path

from harness import command_line, least_cpu


def write_table(path: Path, heading: str, rows: int) -> None:
    """Every row has another weight, or another N for its 1 in N."""
    amounts = random.Random(1).sample(range(2, 100 * rows), rows)
    path.write_text("\n".join([f"item,{heading}", *(f"item{place},{own}" for place, own in enumerate(amounts))]))


def main() -> None:
    options = command_line(__doc__, repeats=3).parse_args()
    binary = options.binary
    questions = [
        ("One item, from rows with weights", "weight", 30_000, ["--target", "item7"]),
        ("One item, from rows that are rolled apart", "1 in", 30_000, ["--target", "item7", "--drops", "each"]),
        ("Collecting all the rows, with weights", "weight", 300, ["--collect"]),
        ("Collecting all the rows, rolled apart", "1 in", 300, ["--collect", "--drops", "each"]),
        ("Filling an album from packs of 5", "", 681, ["--collect"]),
    ]
    print("| Question | Size | Method | Time | At ten times the size |\n|---|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, heading, size, flags in questions:
            times, methods = [], []
            for rows in (size, 10 * size):
                model = "table.csv" if heading else f"pack(items={rows},size=5)"
                if heading:
                    write_table(Path(folder, model), heading, rows)
                seconds, output = least_cpu([binary, "odds", model, *flags, "--json"], folder, options.repeats)
                times.append(f"{seconds:.2f} s")
                methods.append(json.loads(output)["method"])
            print(f"| {name} | {size:,} | {', then '.join(dict.fromkeys(methods))} | {' | '.join(times)} |", flush=True)


if __name__ == "__main__":
    main()
