// The modern Tetris dealer: every piece once, in a fair order, and then again.
const PIECES = ["I", "O", "T", "S", "Z", "J", "L"];

export class Bag {
  private left: string[] = [];

  constructor(private readonly copies = 1) {}

  next(): string {
    if (this.left.length === 0) this.refill();
    return this.left.pop()!;
  }

  private refill(): void {
    const pieces = PIECES.flatMap((piece) => Array<string>(this.copies).fill(piece));
    for (let last = pieces.length - 1; last > 0; last--) {
      const other = Math.floor(Math.random() * (last + 1));
      [pieces[last], pieces[other]] = [pieces[other], pieces[last]];
    }
    this.left = pieces;
  }
}
