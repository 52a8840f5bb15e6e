// The NES dealer: roll among eight, and roll once more among seven on a repeat or the spare face.
const PIECES = "IOTSZJL";
let previous = null;

const roll = (faces) => PIECES[Math.floor(Math.random() * faces)];

export function nextPiece() {
  const first = roll(8);
  previous = first === undefined || first === previous ? roll(7) : first;
  return previous;
}
