// One whole game: open packs until all twenty stickers have come.
export function play(stickers = 20) {
  const owned = new Set();
  let packs = 0;
  while (owned.size < stickers) {
    owned.add(Math.floor(Math.random() * stickers));
    packs++;
  }
  return packs;
}
