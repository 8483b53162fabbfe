import { PROBABILITY } from '../../inference/settings';
import type { Moments } from '../../numeric/moments';
import type { Hint, NumberOption, Option } from '../../protocol/declaration';
import { SIMULATE } from '../simulation';

const FIRST: NumberOption = {
  name: 'first',
  label: 'First observations',
  help: 'Update the prior with only this many observations, from the top.',
  kind: 'number',
  atLeast: 1,
  whole: true,
};

const GROUP_PRIORS: Option = {
  name: 'groupPriors',
  label: 'Priors by group',
  help: "A group's own values of the prior's options.",
  kind: 'numbers',
  example: 'setosa.priorMean = 1.5',
  advanced: true,
};

/** What every conjugate model takes. */
export const UPDATING: Option[] = [PROBABILITY, GROUP_PRIORS, FIRST, SIMULATE];

export const PRIOR_MEAN: NumberOption = {
  name: 'priorMean',
  label: 'Prior mean',
  help: 'Your best guess of the mean before seeing the data.',
  kind: 'number',
};

/** Offers the sample's mean, and slides over a few of its spreads to each side. */
export function locationHint(x: Moments): Hint {
  const spread = spreadOf(x);
  const step = 10 ** Math.floor(Math.log10(spread));
  const [min, max] = [x.mean - 4 * spread, x.mean + 4 * spread].map((end) => Math.round(end / step) * step);
  const finest = step / 100;
  return { offer: Number((Math.round(x.mean / finest) * finest).toPrecision(15)), slider: { min, max } };
}

/** Offers a positive value, and slides over a factor of a hundred or more to each side. */
export function scaleHint(value: number): Hint {
  const decade = 10 ** Math.round(Math.log10(value));
  return { offer: Number(value.toPrecision(3)), slider: { min: decade / 100, max: decade * 100, log: true } };
}

/** A prior's weight, in observations: from a fraction of one to more than the sample has. */
export function weightHint(n: number, offer?: number): Hint {
  return { offer, slider: { min: 0.1, max: 10 ** Math.ceil(Math.log10(10 * n)), log: true } };
}

/** The sample's sd, or some positive stand-in where it has none. It only places sliders and offers. */
export function spreadOf({ n, mean, squares }: Moments): number {
  return Math.sqrt(squares / (n - 1)) || (mean * mean > 0 ? Math.abs(mean) : 1);
}
