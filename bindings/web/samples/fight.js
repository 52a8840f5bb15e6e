const roll = (sides) => 1 + Math.floor(Math.random() * sides);

// How many swings does it take to fell a troll?
export function fight(health = 30, armour = 9) {
  let swings = 0;
  while (health > 0) {
    swings += 1;
    if (roll(20) >= armour) health -= roll(8);
  }
  return swings;
}
