import type { Option, Range } from '../../protocol/declaration';
import type { Options } from '../model';
import { DEFAULT_DEGREE, HIGHEST_DEGREE, PRESETS } from './presets';

export interface CurveOptions extends Options {
  preset?: string;
  degree?: number;
  formula?: string;
  likelihood?: 'gaussian' | 'poisson';
  range?: Range;
  start?: Record<string, number>;
  fixed?: Record<string, number>;
  bounds?: Record<string, Range>;
  derived?: Record<string, string>;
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
  {
    name: 'start',
    label: 'Starting values',
    help: 'Where to begin looking. Parameters without one are searched for.',
    kind: 'numbers',
    example: 'tau = 50',
    advanced: true,
  },
  {
    name: 'fixed',
    label: 'Fixed values',
    help: 'Parameters that are known, and are not fitted.',
    kind: 'numbers',
    example: 'B = 0',
    advanced: true,
  },
  {
    name: 'bounds',
    label: 'Bounds',
    help: 'The range that a parameter must stay in. Either end may be left open.',
    kind: 'ranges',
    example: 'B = 0..10',
    advanced: true,
  },
  {
    name: 'derived',
    label: 'Derived quantities',
    help: 'Formulas of the parameters, reported with propagated errors.',
    kind: 'formulas',
    example: 'halfLife = ln(2)*tau',
    advanced: true,
  },
];

/** As a map, in which a user's `constructor` is a name like any other. */
export function byName<T>(record: Record<string, T> | undefined): Map<string, T> {
  return new Map(Object.entries(record ?? {}));
}
