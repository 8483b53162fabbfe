import { COUNT } from '../../protocol/declaration';
import type { Model } from '../model';
import { posteriorNetwork } from '../plots/posterior';
import { robust } from '../robust';
import { hasNumbers } from '../suits';
import type { DistributionState } from './infer';
import { QUANTITIES } from './labels';
import { DISTRIBUTION_OPTIONS, type DistributionOptions } from './options';
import { distributionPlots } from './plots';
import { fitDistribution } from './fit';
import { chooseWithStatus } from './status';
import { distributionWorking } from './working';

export const distribution: Model<DistributionOptions, DistributionState> = {
  id: 'distribution',
  title: 'Distribution',
  description: 'Twelve families ranked; also lifetimes with survivors, mixtures and typed densities',
  intervals: 'confidence',
  roles: [
    { name: 'x', label: 'Column', censors: true, gap: -Infinity },
    {
      name: 'event',
      label: 'Event',
      holds: '1 where the value was seen, 0 where it lies beyond',
      absent: 'allowed',
      accepts: 'binary',
      inferred: false,
      advanced: true,
    },
    {
      name: 'upper',
      label: 'Upper end',
      holds: 'The upper end of the interval that each value lies in',
      absent: 'allowed',
      inferred: false,
      gap: Infinity,
      advanced: true,
    },
    COUNT,
  ],
  options: DISTRIBUTION_OPTIONS,
  quantities: QUANTITIES,
  needs: 'rows',
  companion: robust,
  isSample: true,
  suits: hasNumbers,
  choose: chooseWithStatus,
  fit: fitDistribution,
  plots: distributionPlots,
  working: distributionWorking,
  network: ({ state }) => posteriorNetwork(state.inference),
};
