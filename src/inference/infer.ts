import type { Expression } from '../formula/expression';
import type { Declaration, Option, Range } from '../protocol/declaration';
import { isRefusal, refuse, type Fit, type Note, type Refusal } from '../protocol/result';
import { listed } from '../protocol/words';
import { brief } from '../report/round';
import { Estimator, type Propagated } from './estimate';
import { approximated, dot, type Estimation } from './estimation';
import { addDerived, constantQuantity, parameterQuantities, type Quantities } from './quantity';
import { doubtsAbout } from './verdict';

/** What a user can say about the parameters of any likelihood. */
export interface Settings {
  level: number;
  start?: Record<string, number>;
  fixed?: Record<string, number>;
  bounds?: Record<string, Range>;
  derived?: Record<string, string>;
}

const advanced = { advanced: true } as const;

export const PARAMETER_OPTIONS: Option[] = [
  {
    name: 'start',
    label: 'Starting values',
    help: 'Where to begin looking. Parameters without one are searched for.',
    kind: 'numbers',
    example: 'tau = 50',
    ...advanced,
  },
  {
    name: 'fixed',
    label: 'Fixed values',
    help: 'Parameters that are known, and are not fitted.',
    kind: 'numbers',
    example: 'B = 0',
    ...advanced,
  },
  {
    name: 'bounds',
    label: 'Bounds',
    help: 'The range that a parameter must stay in. Either end may be left open.',
    kind: 'ranges',
    example: 'B = 0..10',
    ...advanced,
  },
];

export const RESULT_OPTIONS: Option[] = [
  {
    name: 'derived',
    label: 'Derived quantities',
    help: 'Formulas of the estimates, reported with their errors. Each may use those before it.',
    kind: 'formulas',
    example: 'halfLife = ln(2)*tau',
    ...advanced,
  },
];

export const MATRIX_QUANTITIES: Declaration['quantities'] = {
  covariance: { label: 'Covariance' },
  correlation: { label: 'Correlation', format: { places: 3 } },
};

/** What a model wants to be told. */
export interface Questions {
  /** The names of its parameters, fixed ones included, in the order of the result. */
  names: string[];
  /** Quantities of its own. One with a parameter's name is reported in its place. */
  quantities?: (known: Quantities) => Quantities;
  /** Its usual derived quantities, which come before the user's. */
  derived?: Record<string, string>;
  onProgress?: (done: number) => void;
}

/** The answers, with what plots and working need to go on from them. */
export interface Inference extends Pick<Fit, 'matrices' | 'matrixNames' | 'notes'> {
  estimator: Estimator;
  quantities: Quantities;
  estimates: Record<string, Propagated>;
  formulas: Map<string, Expression>;
  /** Why the fit may not be trusted, one sentence or two for each reason. */
  doubts: string[];
}

/** How many rows stand in for many while a profile is traced. */
export const FEW_ROWS = 2000;

/** Estimates a likelihood's parameters and all that is derived from them. */
export function infer(estimation: Estimation, questions: Questions, settings: Settings): Inference | Refusal {
  const { names, onProgress } = questions;
  const quantities = parameterQuantities(estimation.parameters);
  for (const [name, value] of byName(settings.fixed)) quantities.set(name, constantQuantity(value));
  const own = questions.quantities?.(quantities) ?? new Map<string, never>();
  for (const [name, quantity] of own) quantities.set(name, quantity);
  const formulas = addDerived(quantities, { ...questions.derived, ...settings.derived });
  if (isRefusal(formulas)) return formulas;

  const estimator = new Estimator(approximated(estimation, FEW_ROWS, 0.01), settings.level);
  const reported = [...new Set([...names, ...own.keys(), ...formulas.keys()])];
  const entries = reported.map((name, i): [string, Propagated] => {
    onProgress?.((i + 1) / (reported.length + 1));
    return [name, estimator.estimate(quantities.get(name) ?? constantQuantity(NaN))];
  });
  const isUndefined = ([name, { value }]: (typeof entries)[number]): boolean =>
    formulas.has(name) && !Number.isFinite(value);
  const notes = entries.filter(isUndefined).map(([name]): Note => ({
    code: 'derived',
    message: `${name} is left out: its formula is not defined at the fitted values.`,
  }));
  const estimates = Object.fromEntries(entries.filter((entry) => !isUndefined(entry)));
  const parameters = entries.filter(([name]) => names.includes(name));
  return {
    estimator,
    quantities,
    estimates,
    formulas,
    ...matricesOf(parameters),
    doubts: doubtsAbout(estimator),
    notes,
  };
}

/** Refuses a setting for a name that is no parameter, which would otherwise be ignored without a word. */
export function checkSettings(settings: Settings, names: string[], subject: string): Refusal | undefined {
  const labels = { start: 'starting value', fixed: 'fixed value', bounds: 'bound' };
  for (const option of ['start', 'fixed', 'bounds'] as const) {
    const entries = Object.entries<unknown>(settings[option] ?? {});
    const stray = entries.map(([name]) => name).filter((name) => !names.includes(name));
    if (stray.length === 0) continue;
    const kept = Object.fromEntries(entries.filter(([name]) => names.includes(name)));
    const known = names.length > 0 ? `Its parameters are ${listed(names)}.` : 'It has no parameters.';
    const fixes = [{ label: `Leave out ${listed(stray)}`, options: { [option]: kept } }];
    return refuse('option', `“${stray[0]}” has a ${labels[option]}, but is not a parameter of ${subject}. ${known}`, {
      fixes,
    });
  }
  for (const [name, value] of byName(settings.fixed)) {
    const [low, high] = byName(settings.bounds).get(name) ?? [value, value];
    if (value < low || value > high)
      return refuse('option', `${name} is fixed at ${brief(value)}, outside its bounds.`);
  }
  return undefined;
}

/** As a map, in which a user's `constructor` is a name like any other. */
export function byName<T>(record: Record<string, T> | undefined): Map<string, T> {
  return new Map(Object.entries(record ?? {}));
}

/** Among the parameters that have errors. */
function matricesOf(parameters: [string, Propagated][]): Pick<Fit, 'matrices' | 'matrixNames'> {
  const shown = parameters.flatMap(([name, { se, components }]) =>
    se && components ? [{ name, components, unit: components.map((part) => part / se) }] : [],
  );
  if (shown.length < 2) return {};
  const covariance = shown.map((a) => shown.map((b) => dot(a.components, b.components)));
  const correlation = shown.map((a) => shown.map((b) => (a === b ? 1 : dot(a.unit, b.unit))));
  return { matrices: { correlation, covariance }, matrixNames: shown.map(({ name }) => name) };
}
