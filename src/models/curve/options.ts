import type { Option, Range } from '../../protocol/declaration';
import { PARAMETER_OPTIONS, POSTERIOR_OPTIONS, RESULT_OPTIONS, type Settings } from '../../inference/settings';
import { NOISES } from '../../likelihood/noise';
import { DEFAULT_DEGREE, HIGHEST_DEGREE, PRESETS } from './presets';

export interface CurveOptions extends Settings {
  preset?: string;
  degree?: number;
  formula?: string;
  likelihood?: string;
  shared?: string[];
  at?: number[];
  invert?: number[];
  /** For a fit that only gives a start: its parameters are never taken about another origin. */
  staysAtZero?: boolean;
  range?: Range;
}

export const CURVE_OPTIONS: Option[] = [
  {
    name: 'preset',
    label: 'Curve',
    help: 'A ready-made formula. With neither a preset nor a formula, a straight line is fitted.',
    kind: 'choice',
    choices: PRESETS.map(({ id, label, formula, derived }) => ({ value: id, label, detail: formula, derived })),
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
    label: 'Scatter',
    help: 'How y scatters about the curve. Stating it also takes the rows as independent.',
    kind: 'choice',
    choices: NOISES.map(({ id, label }) => ({ value: id, label })),
    unset: 'From the data',
    advanced: true,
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
  {
    name: 'at',
    label: 'Predict y at',
    help: "Values of x at which the curve's height is wanted.",
    kind: 'list',
    example: '2; 5',
    place: 'prediction',
  },
  {
    name: 'invert',
    label: 'Read x back from y',
    help: 'New readings of y whose x is wanted, as for unknowns on a standard curve.',
    kind: 'list',
    example: '0.8; 1.2',
    place: 'prediction',
  },
  ...PARAMETER_OPTIONS,
  {
    name: 'shared',
    label: 'Shared by all groups',
    help: 'Parameters that all groups have in common. The sharing is tested.',
    kind: 'names',
    example: 'Km',
    place: 'parameter',
  },
  ...RESULT_OPTIONS,
  ...POSTERIOR_OPTIONS,
];
