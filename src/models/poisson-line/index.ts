import { COUNT_QUANTITIES } from '../counts/deviance';
import { INFERRED } from '../../inference/infer';
import { POSTERIOR_OPTIONS, RESULT_OPTIONS, type Settings } from '../../inference/settings';
import { posteriorNetwork } from '../plots/posterior';
import type { Model } from '../model';
import { SIMULATE } from '../simulation';
import { hasCounts } from '../suits';
import { fitPoissonLine, lineExperiment, type LineFit } from './fit';
import { poissonLinePlots } from './plots';
import { poissonLineWorking } from './working';

export const poissonLine: Model<Settings, LineFit> = {
  id: 'poisson-line',
  title: 'Poisson line',
  description: 'A straight line through counts, by the exact Poisson likelihood',
  intervals: 'confidence',
  roles: [
    { name: 'x', label: 'x', absent: 'row-number' },
    { name: 'y', label: 'Counts', accepts: 'count' },
    {
      name: 'exposure',
      label: 'Exposure',
      holds: 'The time or size over which each count was taken',
      absent: 'allowed',
      accepts: 'positive',
    },
  ],
  options: [...RESULT_OPTIONS, ...POSTERIOR_OPTIONS, SIMULATE],
  quantities: {
    ...INFERRED,
    slope: { label: 'Slope' },
    intercept: { label: 'Intercept' },
    correlation: { label: 'Correlation of slope and intercept' },
    ...COUNT_QUANTITIES,
  },
  needs: 'rows',
  suits: hasCounts,
  fit: fitPoissonLine,
  experiment: lineExperiment,
  plots: poissonLinePlots,
  working: poissonLineWorking,
  network: ({ state }) => posteriorNetwork(state.inference),
};
