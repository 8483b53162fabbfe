import { RESULT_OPTIONS } from '../../inference/settings';
import { COUNT } from '../../protocol/declaration';
import { INDEPENDENT } from '../series';
import type { Model } from '../model';
import { robust } from '../robust';
import { normalSamples, SIMULATE } from '../simulation';
import { hasNumbers } from '../suits';
import { choosePaired, compareMeans } from './compare';
import { fitGaussian, type GaussianOptions, type GaussianState } from './fit';
import { gaussianGroupPlots, gaussianPlots } from './plots';
import { gaussianWorking } from './working';

export const gaussian: Model<GaussianOptions, GaussianState> = {
  id: 'gaussian',
  title: 'Gaussian',
  description: 'Mean and variance by maximum likelihood; compares groups',
  intervals: 'confidence',
  roles: [
    { name: 'x', label: 'Column' },
    {
      name: 'pair',
      label: 'Paired by',
      holds: 'What pairs the rows of different groups, such as a subject',
      absent: 'allowed',
      isLabel: true,
      inferred: false,
      advanced: true,
    },
    COUNT,
  ],
  options: [
    { name: 'knownMean', label: 'Known mean', help: 'The true mean, if it is known.', kind: 'number', advanced: true },
    {
      name: 'knownVariance',
      label: 'Known variance',
      help: 'The true variance, if it is known.',
      kind: 'number',
      above: 0,
      advanced: true,
    },
    INDEPENDENT,
    ...RESULT_OPTIONS,
    SIMULATE,
  ],
  quantities: {
    mean: { label: 'Mean', unitPower: 1 },
    variance: { label: 'Variance', unitPower: 2 },
    sd: { label: 'SD', unitPower: 1 },
    sampleVariance: { label: 'Variance, n − 1 form', unitPower: 2, beside: { estimate: 'variance', as: 'n − 1 form' } },
    sampleSd: { label: 'SD, n − 1 form', unitPower: 1, beside: { estimate: 'sd', as: 'n − 1 form' } },
    independentSe: { label: "The mean's error for independent values", unitPower: 1 },
    logLikelihood: { label: 'Log-likelihood' },
  },
  takesSummary: ['n', 'mean', 'sd'],
  needs: 'moments',
  companion: robust,
  isSample: true,
  suits: hasNumbers,
  choose: choosePaired,
  fit: fitGaussian,
  compare: compareMeans,
  plots: gaussianPlots,
  groupPlots: gaussianGroupPlots,
  working: gaussianWorking,
  experiment({ fit: { estimates }, options }) {
    const [mean, variance] = [
      options.knownMean ?? estimates.mean.value,
      options.knownVariance ?? estimates.variance.value,
    ];
    return {
      truth: { mean, ...(!options.knownVariance && { variance, sampleVariance: variance }) },
      draw: normalSamples(mean, variance),
    };
  },
  network: ({ options: { knownMean, knownVariance } }) => [
    { symbol: 'M', known: knownMean !== undefined },
    { symbol: 'V', known: knownVariance !== undefined },
  ],
};
