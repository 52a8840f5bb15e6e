import random


def duel(p=0.55):
    """The first to five points wins, but only with a lead of two."""
    hero = rival = 0
    while max(hero, rival) < 5 or abs(hero - rival) < 2:
        if random.random() < p:
            hero += 1
        else:
            rival += 1
    return "hero" if hero > rival else "rival"
