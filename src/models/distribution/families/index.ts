import type { Fit } from '../../../protocol/result';
import type { Family } from '../family';
import { beta } from './beta';
import { exponential } from './exponential';
import { gamma } from './gamma';
import { gumbel } from './gumbel';
import { laplace } from './laplace';
import { logistic } from './logistic';
import { lognormal } from './lognormal';
import { negativeBinomial } from './negative-binomial';
import { normal } from './normal';
import { poisson } from './poisson';
import { studentT } from './student-t';
import { weibull } from './weibull';

export const FAMILIES: Family[] = [
  normal,
  lognormal,
  exponential,
  gamma,
  weibull,
  logistic,
  gumbel,
  laplace,
  studentT,
  beta,
  poisson,
  negativeBinomial,
];

export function familyOf(id: string | undefined): Family {
  const family = FAMILIES.find((candidate) => candidate.id === id);
  if (!family) throw new Error(`Unknown family ${id}`);
  return family;
}

/** The parameters of a fit, in its family's order. One that a result leaves out is at its infinite limit. */
export function parametersOf({ family, estimates }: Fit): number[] {
  return familyOf(family).parameters.map(({ name }) => estimates[name]?.value ?? Infinity);
}
