import type { Family } from './family';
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
