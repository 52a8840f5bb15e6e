#!/usr/bin/env python3
"""Times the Python reader: its simulation against CPython, and whole runs.

Run it from the project's root after `cargo build --release`. Times are CPU seconds of whole processes on one thread.
"""

from __future__ import annotations

import json
import sys
import tempfile
from pathlib import Path

from harness import command_line, least_cpu

EXAMPLES = Path("examples/python").resolve()

PROGRAMS = {
    "campaign.py": """
import random
def deal():
    book, since = {"spent": 0, "prizes": 0, "diary": []}, 0
    while book["prizes"] < 1 and book["spent"] < 300:
        book["spent"] += 1
        since += 1
        if random.random() < 0.02 + 0.02 * max(0, since - 50):
            since = 0
            book["prizes"] += random.random() < 0.25
            book["diary"].append(f"ticket {book['spent']}")
    return book["spent"] > 100
""",
    "heavy.py": """
import random
def deal():
    return sum(random.random() ** 2 for _ in range(20_000)) > 6667
""",
    "falling.py": """
import random
dry = 0
def deal():
    global dry
    dry = 0 if random.random() < 0.2 + 0.3 / (dry + 1) else dry + 1
    return dry == 0
""",
    "decay.py": """
import random
weight = {piece: 1.0 for piece in "IOTSZJL"}
def deal():
    piece = random.choices(list(weight), list(weight.values()))[0]
    for other in weight:
        weight[other] = weight[other] * 1.1 + 0.05
    weight[piece] = 0.2
    return piece
""",
    "album.py": """
import random
SIZES = {"gold": 4, "silver": 9, "bronze": 17}
class Album:
    def __init__(self):
        self.pages, self.spare = {tier: set() for tier in SIZES}, 0
    def open(self):
        tier = "gold" if random.random() < 0.03 else random.choice(["silver", "bronze", "bronze"])
        gaps = [card for card in range(SIZES[tier]) if card not in self.pages[tier]]
        card = random.choice(gaps) if gaps and tier == "gold" else random.randrange(SIZES[tier])
        self.spare += card in self.pages[tier]
        self.pages[tier].add(card)
        if sum(SIZES[tier] - len(self.pages[tier]) for tier in SIZES) * 25 > self.spare:
            return "more"
        self.__init__()
        return "full"
""",
    "by_hand.py": """
import random
bag = []
def deal():
    if not bag:
        bag.extend("IOTSZJL" * 2)
        for i in range(len(bag) - 1, 0, -1):
            j = random.randint(0, i)
            bag[i], bag[j] = bag[j], bag[i]
    return bag.pop()
""",
    "preview.py": """
import random
class Piece:
    def __init__(self, name):
        self.name, self.is_long = name, name == "I"
queue = []
def deal():
    if len(queue) < 6:
        queue.extend([Piece(name) for name in random.sample("IOTSZJL", 7)])
    return queue.pop(0).name
""",
}

# A module, its entry, the same as CPython calls it, and a number of deals.
RACES = [
    ("nes", "pieces", "pieces().__next__", 2_000_000),
    ("tgm2", "pieces", "pieces().__next__", 1_000_000),
    ("seven_bag", "Bag.next", "Bag().next", 2_000_000),
    ("pity", "Banner.pull", "Banner().pull", 2_000_000),
    ("loot_table", "drop().name", "lambda: drop().name", 500_000),
    ("by_hand", "deal", "deal", 1_000_000),
    ("preview", "deal", "deal", 1_000_000),
    ("falling", "deal", "deal", 3_000_000),
    ("campaign", "deal", "deal", 60_000),
    ("decay", "deal", "deal", 3_000_000),
    ("album", "Album.open", "Album().open", 2_000_000),
]

# The arguments of `odds`, and the method that it must use.
QUESTIONS = [
    ("nes.py", "exact"),
    ("by_hand.py", "exact"),
    ("preview.py", "exact"),
    ("seven_bag.py --set COPIES=9", "exact"),
    ("deadline.py", "exact"),
    ("falling.py --target True", "simulated"),
    ("heavy.py --target True", "simulated"),
]

TUNING = "tune deadline.py --vary REPEAT=0.01..1 --goal repeat=5%"


def races(binary: str, folder: str, repeats: int) -> None:
    print("| Dealer | Deals | drought | CPython | Ratio |\n|---|--:|--:|--:|--:|")
    for module, entry, call, deals in RACES:
        ours, _ = least_cpu([binary, "simulate", f"{module}.py:{entry}", "-n", str(deals)], folder, repeats)
        loop = f"from {module} import *\ndef go(deal):\n for _ in range({deals}): deal()\ngo({call})"
        theirs, _ = least_cpu([sys.executable, "-B", "-c", loop], folder, repeats)
        print(f"| `{module}.py` | {deals:,} | {ours:.2f} s | {theirs:.2f} s | {theirs / ours:.1f}× |", flush=True)


def questions(binary: str, folder: str, repeats: int) -> None:
    print("\n| Command | Method | Time |\n|---|---|--:|")
    for line, method in QUESTIONS:
        seconds, output = least_cpu([binary, "odds", *line.split(), "--json"], folder, repeats)
        if json.loads(output)["method"] != method:
            sys.exit(f"odds {line} is not {method}")
        print(f"| `odds {line}` | {method} | {seconds:.3f} s |", flush=True)
    print(f"| `{TUNING}` | exact | {least_cpu([binary, *TUNING.split()], folder, 1)[0]:.1f} s |")


def main() -> None:
    options = command_line(__doc__, repeats=3).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {**PROGRAMS, **{path.name: path.read_text() for path in EXAMPLES.glob("*.py")}}.items():
            Path(folder, name).write_text(text)
        for part in (races, questions):
            part(options.binary, folder, options.repeats)


if __name__ == "__main__":
    main()
