import { FAMILIES } from '../distributions';
import type { Distribution, FamilyParameter, Support } from '../distributions/family';
import { studentT } from '../distributions/student-t';
import { endsOf } from '../distributions/truncated';
import { evaluate, namesIn } from '../formula/expression';
import { parseFormula } from '../formula/parse';
import { clamp } from '../numeric/bounds';
import { normalQuantile } from '../numeric/special';
import type { PriorForm } from '../protocol/declaration';
import { isRefusal, refuse, type Refusal } from '../protocol/result';

/** A proper prior. A flat one is none. */
export interface Prior extends Distribution {
  text: string;
}

interface PriorFamily {
  id: string;
  support: Support;
  parameters: Pick<FamilyParameter, 'name' | 'kind'>[];
  at(parameters: number[]): Distribution;
}

const [LOCATION, SCALE] = studentT.parameters;

const PRIOR_FAMILIES: PriorFamily[] = [
  ...FAMILIES.filter(({ support }) => support !== 'counts'),
  {
    id: 'cauchy',
    support: 'real',
    parameters: [LOCATION, SCALE],
    at: ([location, scale]) => studentT.at([location, scale, 1]),
  },
  {
    id: 'uniform',
    support: 'real',
    parameters: ['low', 'high'].map((name) => ({ name, kind: 'location' })),
    at: ([low, high]) => ({
      logDensity: (x) => (x >= low && x <= high ? -Math.log(high - low) : -Infinity),
      cdf: (x, tail) => clamp((tail === 'upper' ? high - x : x - low) / (high - low), 0, 1),
      quantile: (p) => low + p * (high - low),
    }),
  },
];

export const PRIOR_FORMS: PriorForm[] = PRIOR_FAMILIES.map(({ id, parameters }) => ({
  id,
  parameters: parameters.map(({ name, kind }) => ({ name, isPositive: kind !== 'location' })),
}));

/** Reads `normal(40, 5)` and the like. `flat` gives undefined. */
export function parsePrior(text: string, name: string): Prior | undefined | Refusal {
  const fault = (reason: string): Refusal => refuse('option', `The prior of ${name}, “${text}”, ${reason}`);
  const [, id = '', inner = ''] = /^\s*([a-z][\w -]*?)\s*(?:\((.*)\))?\s*$/i.exec(text) ?? [];
  if (id.toLowerCase() === 'flat' && inner === '') return undefined;
  const family = PRIOR_FAMILIES.find((each) => each.id === id.toLowerCase().replace(/[_ ]/, '-'));
  if (!family)
    return fault(`is not flat or one of ${PRIOR_FAMILIES.map((each) => each.id).join(', ')}, as in normal(40, 5).`);
  const { parameters, support } = family;
  const values = inner.split(',').map((part) => {
    const formula = parseFormula(part);
    return isRefusal(formula) || [...namesIn(formula.expression)].some((each) => each !== 'pi')
      ? NaN
      : evaluate(formula.expression, () => Math.PI);
  });
  if (values.length !== parameters.length || !values.every(Number.isFinite))
    return fault(`needs numbers, as in ${family.id}(${parameters.map((each) => each.name).join(', ')}).`);
  const negative = parameters.find(({ kind }, j) => kind !== 'location' && values[j] <= 0);
  if (negative) return fault(`needs a ${negative.name} above zero.`);
  const { logDensity, cdf, quantile } = family.at(values);
  if (!(quantile(0.25) < quantile(0.75))) return fault('has no width.');

  const [low, high] = endsOf(support);
  return {
    text: text.trim(),
    logDensity: (x) => (x > low && x < high ? logDensity(x) : -Infinity),
    cdf: (x, tail) => cdf(clamp(x, low, high), tail),
    quantile,
  };
}

/**
 * Φ⁻¹(F(x)) and its slope: how many standard deviations out a value lies, as if the prior were normal. As a residual
 * it stands in for any prior while the mode is sought.
 */
export function normalScore({ cdf, logDensity, quantile }: Distribution, x: number): [score: number, slope: number] {
  const [below, above] = [cdf(x), cdf(x, 'upper')];
  const score = below < above ? normalQuantile(below) : -normalQuantile(above);
  if (Math.abs(score) < 30) return [score, Math.sqrt(2 * Math.PI) * Math.exp(logDensity(x) + (score * score) / 2)];
  // So far out that the tail underflows, where the fall of the density is nearly score²/2.
  const median = quantile(0.5);
  const far = Math.sign(x - median) * Math.sqrt(2 * (logDensity(median) - logDensity(x)));
  return [far, far / (x - median)];
}
