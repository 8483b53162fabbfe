import { FAMILIES } from '../../distributions';
import { PARAMETER_OPTIONS, POSTERIOR_OPTIONS, RESULT_OPTIONS, type Settings } from '../../inference/settings';
import type { Option, Range } from '../../protocol/declaration';
import type { Options } from '../model';
import { labelOf } from './labels';

export interface DistributionOptions extends Options, Settings {
  family?: string;
  components?: number;
  preset?: 'decay' | 'peak';
  density?: string;
  range?: Range;
  kind?: 'counts' | 'continuous';
  rounded?: boolean;
  above?: number;
  percentile?: number;
}

export const DISTRIBUTION_OPTIONS: Option[] = [
  {
    name: 'family',
    label: 'Family',
    help: 'The one family to fit; without it, all that can take the data are ranked.',
    kind: 'choice',
    choices: FAMILIES.map(({ id }) => ({ value: id, label: labelOf(id) })),
    unset: 'All, ranked',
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
  {
    name: 'components',
    label: 'Components',
    help: 'Fits a mixture of so many members of the family, which is the normal unless one is chosen.',
    kind: 'number',
    atLeast: 1,
    below: 4,
    whole: true,
    advanced: true,
  },
  {
    name: 'range',
    label: 'Window',
    help: 'The range in which values could be seen. Values outside it are left out.',
    kind: 'range',
    advanced: true,
  },
  {
    name: 'preset',
    label: 'Signal on a background',
    help: "A ready-made density over a flat background, with the signal's share and count.",
    kind: 'choice',
    choices: [
      { value: 'decay', label: 'Decay' },
      { value: 'peak', label: 'Gaussian peak' },
    ],
    unset: 'None',
    advanced: true,
  },
  {
    name: 'density',
    label: 'Typed density',
    help: 'A formula in x such as exp(-x/tau) + b, in place of a family. Stima normalises it.',
    kind: 'formula',
    advanced: true,
  },
  {
    name: 'kind',
    label: 'Kind of data',
    help: 'Ranks only the families for counts, or only those for continuous measurements.',
    kind: 'choice',
    choices: [
      { value: 'counts', label: 'Counts' },
      { value: 'continuous', label: 'Continuous' },
    ],
    unset: 'From the values',
    advanced: true,
  },
  {
    name: 'rounded',
    label: 'Rounded values',
    help: 'Whether each value stands for its whole rounding cell. By default it does where the rounding is coarse.',
    kind: 'flag',
    advanced: true,
  },
  ...PARAMETER_OPTIONS,
  ...RESULT_OPTIONS,
  ...POSTERIOR_OPTIONS,
];
