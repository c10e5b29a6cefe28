// The exact chance that a bid's dice reach a number. A test compares it with the library's.

const FACES = [1, 2, 3, 4, 5, 6];
const divisor = (one, other) => (other ? divisor(other, one % other) : one);

/** As a fraction in its lowest terms. `signs` has 1 for each die added and −1 for each taken. */
export function chanceOf(score, signs, needed) {
  const thrown = (scores, sign) => scores.flatMap((sum) => FACES.map((face) => sum + sign * face));
  const scores = signs.reduce(thrown, [score]);
  const ways = scores.filter((sum) => sum >= needed).length;
  const common = divisor(scores.length, ways);
  return [ways / common, scores.length / common];
}

/** Rounded, but never to 0 or 100 unless it is so. */
export function percentOf([ways, throws]) {
  const rounded = Math.round((100 * ways) / throws);
  if (rounded === 0 && ways) return "<1";
  return rounded === 100 && ways < throws ? ">99" : rounded;
}
