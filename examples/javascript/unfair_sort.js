// A bag that is "shuffled" by sorting it at random. Its first piece is I far more than one time in seven.
let bag = [];

export function nextPiece() {
  if (bag.length === 0) bag = [..."IOTSZJL"].sort(() => Math.random() - 0.5);
  return bag.shift();
}
