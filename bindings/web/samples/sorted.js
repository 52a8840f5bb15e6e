// This is not a fair shuffle. With a fair one,
// the first I would take 2.5 deals on average.
let bag = [];

export function nextPiece() {
  if (bag.length === 0) {
    bag = ["I", "O", "T", "S"];
    bag.sort(() => Math.random() - 0.5);
  }
  return bag.shift();
}
