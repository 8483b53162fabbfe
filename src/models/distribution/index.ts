import { PARAMETER_OPTIONS, RESULT_OPTIONS } from '../../inference/infer';
import type { Model } from '../model';
import { robust } from '../robust';
import { hasNumbers } from '../suits';
import { FAMILIES } from '../../distributions';
import type { DistributionOptions, DistributionState } from './fit';
import { distributionPlots } from './plots';
import { labelOf, QUANTITIES } from './labels';
import { fitDistribution } from './rank';
import { distributionWorking } from './working';

export const distribution: Model<DistributionOptions, DistributionState> = {
  id: 'distribution',
  title: 'Distribution',
  description: 'Which distribution is it? Twelve families fitted, tested and ranked',
  intervals: 'confidence',
  roles: [{ name: 'x', label: 'Column' }],
  options: [
    {
      name: 'family',
      label: 'Family',
      help: 'The one family to fit; without it, all that can take the data are ranked.',
      kind: 'choice',
      choices: FAMILIES.map(({ id }) => ({ value: id, label: labelOf(id) })),
      unset: 'All, ranked',
    },
    {
      name: 'kind',
      label: 'Kind of data',
      help: 'Whether to rank the families for counts or those for continuous measurements.',
      kind: 'choice',
      choices: [
        { value: 'counts', label: 'Counts' },
        { value: 'continuous', label: 'Continuous' },
      ],
      unset: 'From the values',
      advanced: true,
    },
    {
      name: 'above',
      label: 'P(X > a) for a',
      help: 'Estimates the probability of a value above this threshold.',
      kind: 'number',
    },
    {
      name: 'percentile',
      label: 'Percentile',
      help: 'Estimates the value that this percentage of the distribution lies below, such as 99.',
      kind: 'number',
      above: 0,
      below: 100,
    },
    ...PARAMETER_OPTIONS,
    ...RESULT_OPTIONS,
  ],
  quantities: QUANTITIES,
  needs: 'rows',
  companion: robust,
  isSample: true,
  suits: hasNumbers,
  fit: fitDistribution,
  plots: distributionPlots,
  working: distributionWorking,
};
