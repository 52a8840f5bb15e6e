"""A diver has five dives, and after each one may go home with the pearls. A shark takes them all."""

import random

SHARK = 0.25


def go_home(pearls: int) -> bool:
    return pearls >= 10


def day() -> int:
    pearls = 0
    for _ in range(5):
        if random.random() < SHARK:
            return 0
        pearls += random.randint(1, 3)
        if go_home(pearls):
            break
    return pearls
