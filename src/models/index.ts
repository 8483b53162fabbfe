import { bayesGaussian } from './bayes/gaussian';
import { bayesMean } from './bayes/mean';
import { bayesProportion } from './bayes/proportion';
import { bayesRate } from './bayes/rate';
import { bayesVariance } from './bayes/variance';
import { compare } from './compare';
import { propagate } from './propagate';
import { weightedMean } from './weighted-mean';
import { curve } from './curve';
import { distribution } from './distribution';
import { gaussian } from './gaussian';
import type { Model } from './model';
import { multivariate } from './multivariate';
import { poissonLine } from './poisson-line';
import { robust } from './robust';

/** Every estimator, in the order in which menus list them. */
export const MODELS: Model[] = [
  gaussian,
  robust,
  distribution,
  curve,
  weightedMean,
  propagate,
  compare,
  poissonLine,
  multivariate,
  bayesMean,
  bayesVariance,
  bayesGaussian,
  bayesRate,
  bayesProportion,
];
