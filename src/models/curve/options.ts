import type { Option, Range } from '../../protocol/declaration';
import { PARAMETER_OPTIONS, RESULT_OPTIONS, type Settings } from '../../inference/infer';
import { DEFAULT_DEGREE, HIGHEST_DEGREE, PRESETS } from './presets';

export interface CurveOptions extends Settings {
  preset?: string;
  degree?: number;
  formula?: string;
  likelihood?: 'gaussian' | 'poisson';
  range?: Range;
}

export const CURVE_OPTIONS: Option[] = [
  {
    name: 'preset',
    label: 'Curve',
    help: 'A ready-made formula. With neither a preset nor a formula, a straight line is fitted.',
    kind: 'choice',
    choices: PRESETS.map(({ id, label, formula }) => ({ value: id, label, detail: formula })),
    unset: 'Typed formula',
  },
  {
    name: 'formula',
    label: 'Formula',
    help: 'For example A*exp(-x/tau) + B. It takes the place of a preset.',
    kind: 'formula',
  },
  {
    name: 'likelihood',
    label: 'Likelihood',
    help: 'Poisson for counts, Gaussian (least squares) for other measurements.',
    kind: 'choice',
    choices: [
      { value: 'gaussian', label: 'Gaussian (least squares)' },
      { value: 'poisson', label: 'Poisson (counts)' },
    ],
    unset: 'Gaussian, by default',
  },
  { name: 'range', label: 'Range of x', help: 'Fit only the rows with x in this range, ends included.', kind: 'range' },
  {
    name: 'degree',
    label: 'Degree',
    help: 'The highest power of the polynomial preset.',
    kind: 'number',
    default: DEFAULT_DEGREE,
    atLeast: 0,
    below: HIGHEST_DEGREE + 1,
    whole: true,
    advanced: true,
  },
  ...PARAMETER_OPTIONS,
  ...RESULT_OPTIONS,
];
