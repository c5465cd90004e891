// What each participant is shown. A sequence is { jars, ratio, prior, jar, beads }.
import { mainColour } from "./drawings.js";

const HANDFUL = 5;

function pick(shares) {
  let left = Math.random();
  const names = Object.keys(shares);
  return names.find((name) => (left -= shares[name]) < 0) ?? names.at(-1);
}

function randomSequence(jars, statedPrior, draws) {
  const prior = statedPrior ? (1 + Math.floor(9 * Math.random())) / 10 : 0.5;
  const jar = pick({ a: prior, b: 1 - prior });
  const beads = Array.from({ length: draws }, () => pick(jars[jar]));
  return { jars, ratio: jars.a[mainColour(jars.a)], prior, jar, beads };
}

export function plan(settings, shuffle) {
  const random = (count, statedPrior = settings.stated_prior, draws = settings.draws) =>
    Array.from({ length: count }, () => randomSequence(settings.jars, statedPrior, draws));
  return {
    practice: random(settings.practice_sequences),
    real: settings.design ? shuffle(settings.design) : random(settings.sequences),
    closing: random(settings.closing_block, true, HANDFUL),
  };
}
