const PIECES = ["I", "O", "T", "S", "Z", "J", "L"] as const;

type Piece = (typeof PIECES)[number];

export class Bag {
  private left: Piece[] = [];

  next(): Piece | undefined {
    if (this.left.length === 0) this.left = [...PIECES];
    const place = Math.floor(Math.random() * this.left.length);
    return this.left.splice(place, 1)[0];
  }
}
