/** The ways in which one throw of like dice can fall, so that `8d6` is 41 choices and not 1.7 million. */

/** @typedef {[value: any, chance: number][]} Choices */

const MOST_POOLS = 100_000;
const MOST_ADDITIONS = 5_000_000;
const NEGLIGIBLE = 1e-13; // of one die's explosions

/**
 * Return each total, or nothing if the dice must be followed as a pool or one by one.
 * @param {any} term
 * @returns {Choices | undefined}
 */
export function totalsOf(term) {
  const faces = !term.modifiers.selection && facesOf(term);
  if (!faces) return undefined;
  const one = term.modifiers.explodes ? exploded(faces) : faces;
  let totals = new Map([[0, 1]]);
  for (let thrown = 0, additions = 0; thrown < term.count; thrown++) {
    if ((additions += totals.size * one.length) > MOST_ADDITIONS) return undefined;
    const next = new Map();
    for (const [total, chance] of totals) {
      for (const [face, its] of one) next.set(total + face, (next.get(total + face) ?? 0) + chance * its);
    }
    totals = next;
  }
  return [...totals];
}

/**
 * Return each list of faces whatever its order, or nothing if the dice must be followed one by one.
 * @param {any} term
 * @returns {Choices | undefined}
 */
export function poolsOf(term) {
  const faces = !term.modifiers.explodes && facesOf(term);
  if (!faces || countPools(faces.length, term.count) * term.count > 10 * MOST_POOLS) return undefined;
  let pools = [{ shown: [], last: 0, alike: 0, chance: 1 }];
  for (let size = 1; size <= term.count; size++) {
    pools = pools.flatMap(({ shown, last, alike, chance }) =>
      faces.slice(last).map(([face, its], further) => {
        const run = further ? 1 : alike + 1;
        // The factor `size / run` counts the orders in which these faces can fall.
        return { shown: [...shown, face], last: last + further, alike: run, chance: (chance * its * size) / run };
      }),
    );
  }
  return pools.map(({ shown, chance }) => [shown, chance]);
}

/** Return one die's faces from low to high, after any reroll. @returns {Choices | undefined} */
function facesOf({ die, modifiers }) {
  const isSmall = (face) => Math.abs(Number(face)) < 1e9; // so that totals are exact
  if (die.size > MOST_POOLS || !isSmall(die.faceAt(0)) || !isSmall(die.highest)) return undefined;
  const chances = new Map();
  for (let place = 0; place < die.size; place++) {
    const face = die.faceAt(place);
    chances.set(face, (chances.get(face) ?? 0) + 1 / die.size);
  }
  const again = chances.get(modifiers.reroll) ?? 0;
  return [...chances].map(([face, its]) => [face, its * (again + Number(face !== modifiers.reroll))]);
}

/** Return the totals of one die that explodes. @param {Choices} faces @returns {Choices} */
function exploded(faces) {
  const [highest, again] = faces.at(-1);
  const totals = [];
  for (let times = 0; again ** times > NEGLIGIBLE; times++) {
    for (const [face, its] of faces.slice(0, -1)) totals.push([times * highest + face, again ** times * its]);
  }
  return totals;
}

function countPools(sides, dice) {
  let count = 1;
  for (let size = 1; size <= dice; size++) count *= (sides + size - 1) / size;
  return count;
}
