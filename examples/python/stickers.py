import random


def packets(stickers=50):
    """The packets, of one sticker each, that it takes to fill an album."""
    album = set()
    bought = 0
    while len(album) < stickers:
        album.add(random.randrange(stickers))
        bought += 1
    return bought
