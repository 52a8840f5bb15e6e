// A banner whose chance climbs from the 74th pull, and is certain at the 90th.
const BANNER = { rate: 0.006, softPity: 73, step: 0.06, hardPity: 90 };
let dry = 0;

export function pull() {
  dry++;
  const chance = BANNER.rate + BANNER.step * Math.max(0, dry - BANNER.softPity);
  if (dry < BANNER.hardPity && Math.random() >= chance) return "miss";
  dry = 0;
  return "star";
}
