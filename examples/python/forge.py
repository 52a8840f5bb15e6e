import random

CHANCES = [0.9, 0.6, 0.4, 0.25]


def forge(protected=False):
    """Takes a blade from +0 to +4. A failure costs a level, unless a charm protects it."""
    level = silver = attempts = 0
    while level < 4:
        attempts += 1
        silver += 20 * (level + 1) + (50 if protected else 0)
        if random.random() < CHANCES[level]:
            level += 1
        elif level > 0 and not protected:
            level -= 1
    return {"silver": silver, "attempts": attempts}


if __name__ == "__main__":
    games = [forge() for _ in range(10_000)]
    print(sum(game["silver"] for game in games) / len(games))
