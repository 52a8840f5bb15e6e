#!/usr/bin/env python3
"""Measures how often `drought check` rejects true logs, and how many deals it needs to catch false ones.

Run it from the project's root after `cargo build --release`. The logs are dealt here, in Python, so that
they owe nothing to drought's own sampler. It exits with 1 if too many true logs are rejected.
"""

from __future__ import annotations

import itertools
import json
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from harness import command_line

Dealer = Callable[[random.Random], Iterator[str]]

PIECES = "IOTSZJL"
ALPHA = 0.05
MOST_FALSE_ALARMS = 0.065
LEAST_COVERAGE = 0.93
POWER = 0.8
LOGS_FOR_POWER = 100
PRD_C = 0.084744091852


def nes(dice: random.Random) -> Iterator[str]:
    piece = ""
    while True:
        face = dice.choice(PIECES + "-")
        piece = dice.choice(PIECES) if face in ("-", piece) else face
        yield piece


def nes_biased(dice: random.Random) -> Iterator[str]:
    orientations = {"T": 2, "J": 7, "Z": 8, "O": 10, "S": 11, "L": 14, "I": 18}
    order, piece = "".join(orientations), ""
    while True:
        face = dice.choice(order + "-")
        piece = order[(dice.randrange(8) + orientations.get(piece, 0)) % 7] if face in ("-", piece) else face
        yield piece


def bag(copies: int, dice: random.Random) -> Iterator[str]:
    while True:
        yield from dice.sample(PIECES * copies, 7 * copies)


def badly_shuffled_bag(dice: random.Random) -> Iterator[str]:
    """Swaps each place with any place, which makes some orders likelier than others."""
    while True:
        pieces = list(PIECES)
        for place in range(7):
            other = dice.randrange(7)
            pieces[place], pieces[other] = pieces[other], pieces[place]
        yield from pieces


def tgm1(dice: random.Random) -> Iterator[str]:
    recent = dice.choice("IJLT") + "ZZZ"
    while True:
        yield recent[0]
        rolls = dice.choices(PIECES, k=4)
        recent = next((roll for roll in rolls if roll not in recent), rolls[-1]) + recent[:3]


def prd(dice: random.Random) -> Iterator[str]:
    attempt = 1
    while True:
        is_hit = dice.random() < attempt * PRD_C
        attempt = 1 if is_hit else attempt + 1
        yield "hit" if is_hit else "miss"


def genshin(dice: random.Random) -> Iterator[str]:
    """The character banner, as a history that records only the stars shows it."""
    pull = 1
    while True:
        is_five = dice.random() < 0.006 + 0.06 * max(0, pull - 73)
        pull = 1 if is_five else pull + 1
        yield "5" if is_five else "3"


def weather(dice: random.Random) -> Iterator[str]:
    """Its long-run share of sun is 21/46."""
    steps, sky = {"sun": [7, 2, 1], "cloud": [3, 4, 3], "rain": [2, 3, 5]}, "sun"
    while True:
        yield sky
        (sky,) = dice.choices(list(steps), steps[sky])


TALLIES: list[tuple[str, Dealer, int]] = [
    ("nes", nes, 40),
    ("14-bag", partial(bag, 2), 500),
    (f"prd(c={PRD_C})", prd, 1_000),
]

WAITS: list[tuple[str, Dealer, str, int]] = [(f"prd(c={PRD_C})", prd, "hit", 100), ("nes", nes, "I", 30)]

# The model, its dealer, the deals in each game, and the flags that read its log.
SHORT_GAMES: list[tuple[str, Dealer, int, list[str]]] = [
    ("7-bag", partial(bag, 1), 28, []),
    ("genshin", genshin, 100, ["--symbols", "5=featured,5=standard,3=miss"]),
]

# The share of games that are logged from their first deal.
BEGINNINGS = {"fresh": 1.0, "late": 0.0, "mixed": 0.5}

TRUE_LOGS: list[tuple[str, Dealer, int]] = [
    ("nes", nes, 30),
    ("nes", nes, 300),
    ("14-bag", partial(bag, 2), 1_000),
    ("tgm1", tgm1, 1_000),
    (f"prd(c={PRD_C})", prd, 1_000),
]

# The last of each is the length at which the search begins.
FALSE_LOGS: list[tuple[str, Dealer, str, int]] = [
    ("`tgm1`", tgm1, "tgm2", 100),
    ("`nes-biased`", nes_biased, "nes", 3_000),
    ("`63-bag`", partial(bag, 9), "pure", 150),
    ("A 7-bag that swaps each place with any", badly_shuffled_bag, "7-bag", 1_000),
]


def rejected_share(command: list[str], deal_log: Callable[[int], str], logs: int) -> float:
    """`deal_log` makes a log from a seed."""

    def is_rejected(seed: int) -> bool:
        run = subprocess.run([*command, "--alpha", str(ALPHA)], input=deal_log(seed), text=True, capture_output=True)
        if run.returncode > 1:
            sys.exit(run.stderr)
        return run.returncode == 1

    with ThreadPoolExecutor(2) as pool:
        return sum(pool.map(is_rejected, range(logs))) / logs


def one_game(model: str, dealer: Dealer, length: int, seed: int) -> str:
    """Half of the logs begin with their game, and half somewhere in it."""
    dice = random.Random(f"{model} {length} {seed}")
    skipped = seed % 2 * dice.randrange(200)
    return " ".join(itertools.islice(dealer(dice), skipped, skipped + length))


def many_games(dealer: Dealer, length: int, games: int, fresh_share: float, seed: int) -> str:
    dice = random.Random(f"{length} {games} {fresh_share} {seed}")
    skips = [0 if dice.random() < fresh_share else dice.randrange(1, 300) for _ in range(games)]
    return json.dumps([list(itertools.islice(dealer(dice), skipped, skipped + length)) for skipped in skips])


def lengths() -> Iterator[int]:
    """100, 150, 200, 300, 500, 700, 1000 and so on."""
    return (step * 10**power for power in itertools.count(1) for step in (10, 15, 20, 30, 50, 70))


def single_games(binary: str, logs: int) -> Iterator[float]:
    print(f"| Model | Deals | True logs | Rejected at α = {ALPHA} |\n|---|--:|--:|--:|")
    for model, dealer, length in TRUE_LOGS:
        share = rejected_share([binary, "check", model, "-"], partial(one_game, model, dealer, length), logs)
        print(f"| `{model}` | {length:,} | {logs:,} | {share:.1%} |", flush=True)
        yield share


def short_games(binary: str, logs: int, counts: list[int]) -> Iterator[float]:
    print(f"| Model | Games | Deals in each | True logs | {' | '.join(BEGINNINGS)} |\n|---|--:|--:|--:|--:|--:|--:|")
    for games, (model, dealer, length, flags) in itertools.product(counts, SHORT_GAMES):
        command = [binary, "check", model, "-", *flags]
        shares = [
            rejected_share(command, partial(many_games, dealer, length, games, fresh), logs)
            for fresh in BEGINNINGS.values()
        ]
        cells = " | ".join(f"{share:.1%}" for share in shares)
        print(f"| `{model}` | {games} | {length} | {logs:,} | {cells} |", flush=True)
        yield from shares


def power(binary: str) -> None:
    print(f"| The dealer | Passed off as | Deals | Logs rejected, of {LOGS_FOR_POWER} |\n|---|---|--:|--:|")
    for name, dealer, model, shortest in FALSE_LOGS:
        for length in (length for length in lengths() if length >= shortest):
            deal_log = partial(one_game, model, dealer, length)
            share = rejected_share([binary, "check", model, "-"], deal_log, LOGS_FOR_POWER)
            if share >= POWER:
                print(f"| {name} | `{model}` | {length:,} | {share * LOGS_FOR_POWER:.0f} |", flush=True)
                break


def answers(command: list[str], deal_log: Callable[[int], str], logs: int) -> list[dict[str, Any]]:
    def answer(seed: int) -> dict[str, Any]:
        run = subprocess.run([*command, "--json"], input=deal_log(seed), text=True, capture_output=True)
        if run.returncode > 1:
            sys.exit(run.stderr)
        return dict(json.loads(run.stdout))

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(answer, range(logs)))


def tally(model: str, dealer: Dealer, length: int, seed: int) -> str:
    counts = Counter(one_game(model, dealer, length, seed).split())
    return "\n".join(["deal,count", *(f"{name},{counts[name]}" for name in counts)])


def waits(dealer: Dealer, hit: str, count: int, seed: int) -> str:
    """They begin after a hit that is some way into the game."""
    hits = (place for place, deal in enumerate(dealer(random.Random(f"waits {hit} {seed}"))) if deal == hit)
    return " ".join(str(end - start) for start, end in itertools.pairwise(itertools.islice(hits, 3, 4 + count)))


def data(binary: str, logs: int) -> Iterator[float]:
    """Gives each share of false alarms, and for an interval what its misses would be at the same margin."""
    print(f"| The test | Of | True logs | Rejected at α = {ALPHA} |\n|---|---|--:|--:|")
    tests = [(f"A tally of {n:,}", m, [], partial(tally, m, dealer, n)) for m, dealer, n in TALLIES]
    tests += [(f"{n} waits", m, ["--waits"], partial(waits, dealer, hit, n)) for m, dealer, hit, n in WAITS]
    for name, model, flags, deal_log in tests:
        share = rejected_share([binary, "check", model, "-", *flags], deal_log, logs)
        print(f"| {name} | `{model}` | {logs:,} | {share:.1%} |", flush=True)
        yield share
    fits = answers([binary, "fit", "-", "--order", "0..2"], partial(one_game, "sky", weather, 1_000), logs)
    share = sum(fit["orders"][2]["p_value"] <= ALPHA for fit in fits) / logs
    print(f"| Order 2 against 1, in 1,000 steps | A chain of 3 states | {logs:,} | {share:.1%} |")
    yield share

    fits = answers([binary, "fit", "-"], partial(one_game, "sky", weather, 200), logs)
    suns = [fit["names"].index("sun") for fit in fits]
    constants = answers([binary, "fit", "-", "prd", "--vary=c=0.02..1", "--waits"], partial(waits, prd, "hit", 60), logs)
    intervals = [
        ("A step's chance, in 200 steps", 0.7, [fit["matrix"][sun][sun] for fit, sun in zip(fits, suns, strict=True)]),
        ("A long-run share, in 200 steps", 21 / 46, [fit["long_run"][sun] for fit, sun in zip(fits, suns, strict=True)]),
        ("The constant of `prd`, in 60 waits", PRD_C, [fit["value"] for fit in constants]),
    ]
    print("\n| The interval of | Logs | Holds the true value |\n|---|--:|--:|")
    for name, truth, estimates in intervals:
        share = sum(own["low"] <= truth <= own["high"] for own in estimates) / logs
        print(f"| {name} | {logs:,} | {share:.1%} |", flush=True)
        yield MOST_FALSE_ALARMS + LEAST_COVERAGE - share


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--logs", type=int, default=1_000, help="true logs of each kind")
    parser.add_argument("--only", choices=["single", "games", "data", "power"], help="measure one of the tables")
    parser.add_argument("--games", type=int, nargs="+", default=[20, 200], help="the games in a log, for each row")
    options = parser.parse_args()

    false_alarms: list[float] = []
    if options.only in (None, "single"):
        false_alarms += single_games(options.binary, options.logs)
    if options.only in (None, "games"):
        false_alarms += short_games(options.binary, options.logs, options.games)
    if options.only in (None, "data"):
        false_alarms += data(options.binary, options.logs)
    if options.only in (None, "power"):
        power(options.binary)
    sys.exit(max(false_alarms, default=0) > MOST_FALSE_ALARMS)


if __name__ == "__main__":
    main()
