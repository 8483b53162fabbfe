import { bayesGaussian } from './bayes/gaussian';
import { bayesMean } from './bayes/mean';
import { bayesProportion } from './bayes/proportion';
import { bayesRate } from './bayes/rate';
import { bayesVariance } from './bayes/variance';
import { gaussian } from './gaussian';
import type { Model } from './model';
import { multivariate } from './multivariate';
import { robust } from './robust';

/** Every estimator, in the order in which menus list them. */
export const MODELS: Model[] = [
  gaussian,
  robust,
  multivariate,
  bayesMean,
  bayesVariance,
  bayesGaussian,
  bayesRate,
  bayesProportion,
];
