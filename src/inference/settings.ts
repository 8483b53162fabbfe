import type { Option, Range } from '../protocol/declaration';
import { filterRecord } from '../protocol/records';
import type { Measurement } from '../protocol/request';
import { refuse, type Refusal } from '../protocol/result';
import { listed } from '../protocol/words';
import { brief } from '../report/round';
import { PRIOR_FORMS } from './prior';

/** What a user can say about the parameters of any likelihood, and ask of them. */
export interface Settings {
  level: number;
  start?: Record<string, number>;
  fixed?: Record<string, number>;
  bounds?: Record<string, Range>;
  given?: Record<string, Measurement>;
  /** Of pairs of inputs, under keys such as `m & q`. */
  correlations?: Record<string, number>;
  derived?: Record<string, string>;
  expect?: Record<string, Measurement>;
  priors?: Record<string, string>;
  probability?: string;
  draws?: boolean;
}

export const PARAMETER_OPTIONS: Option[] = [
  {
    name: 'start',
    label: 'Starting value',
    help: 'Where to begin looking. Parameters without one are searched for.',
    kind: 'numbers',
    example: 'tau = 50',
    place: 'parameter',
  },
  {
    name: 'fixed',
    label: 'Fixed value',
    help: 'Parameters that are known, and are not fitted.',
    kind: 'numbers',
    example: 'B = 0',
    place: 'parameter',
  },
  {
    name: 'bounds',
    label: 'Bounds',
    help: 'The range that a parameter must stay in. Either end may be left open.',
    kind: 'ranges',
    example: 'B = 0..10',
    place: 'parameter',
  },
];

export const RESULT_OPTIONS: Option[] = [
  {
    name: 'given',
    label: 'Measured input',
    help: 'Values with their errors, which any formula can name.',
    kind: 'measurements',
    example: 'l = 1.00 ± 0.01',
    place: 'input',
  },
  {
    name: 'correlations',
    label: 'Correlations of inputs',
    help: 'For measured inputs that come from one fit.',
    kind: 'numbers',
    example: 'm & q = -0.83',
    place: 'none',
  },
  {
    name: 'derived',
    label: 'Derived quantity',
    help: 'Formulas of the estimates, reported with their errors. Each may use those before it.',
    kind: 'formulas',
    example: 'halfLife = ln(2)*tau',
    place: 'derived',
  },
  {
    name: 'expect',
    label: 'Expected value',
    help: 'Values to set estimates against, with or without an error.',
    kind: 'measurements',
    example: 'g = 9.807',
    place: 'estimate',
  },
];

export const PROBABILITY: Option = {
  name: 'probability',
  label: 'Probability that',
  help: 'A condition on the estimates, such as slope > 1, whose posterior probability is wanted.',
  kind: 'formula',
  place: 'posterior',
};

export const POSTERIOR_OPTIONS: Option[] = [
  {
    name: 'priors',
    label: 'Prior',
    help: 'Asks for the posterior. A parameter without a prior has a flat one, and "flat" asks for that throughout.',
    kind: 'formulas',
    example: 'tau = normal(40, 5)',
    place: 'parameter',
    whenEmpty: 'flat',
    forms: PRIOR_FORMS,
  },
  PROBABILITY,
  { name: 'draws', label: 'Draws', help: "Puts the posterior's draws in the result.", kind: 'flag', place: 'none' },
];

export function wantsPosterior({ priors, probability, draws }: Settings): boolean {
  return priors !== undefined || Boolean(probability?.trim()) || draws === true;
}

/** Refuses a setting for a name that is no parameter, which would otherwise be ignored without a word. */
export function checkSettings(settings: Settings, names: string[], subject: string): Refusal | undefined {
  const labels = { start: 'starting value', fixed: 'fixed value', bounds: 'bound' };
  for (const option of ['start', 'fixed', 'bounds'] as const) {
    const fault = refuseStrays(settings, option, names, labels[option], subject);
    if (fault) return fault;
  }
  for (const [name, value] of byName(settings.fixed)) {
    const [low, high] = byName(settings.bounds).get(name) ?? [value, value];
    if (value < low || value > high)
      return refuse('option', `${name} is fixed at ${brief(value)}, outside its bounds.`);
    if (byName(settings.given).has(name))
      return refuse('option', `${name} is both fixed and a measured input. Keep one.`);
  }
  return undefined;
}

export function refuseStrays(
  settings: Settings,
  option: 'start' | 'fixed' | 'bounds' | 'priors',
  names: string[],
  label: string,
  subject: string,
): Refusal | undefined {
  const entries: Record<string, unknown> = settings[option] ?? {};
  const stray = Object.keys(entries).filter((name) => !names.includes(name));
  if (stray.length === 0) return undefined;
  const kept = filterRecord(entries, (_, name) => names.includes(name));
  const known = names.length > 0 ? `Its parameters are ${listed(names)}.` : 'It has no parameters.';
  const fixes = [{ label: `Leave out ${listed(stray)}`, options: { [option]: kept } }];
  return refuse('option', `“${stray[0]}” has a ${label}, but is not a parameter of ${subject}. ${known}`, { fixes });
}

/** As a map, in which a user's `constructor` is a name like any other. */
export function byName<T>(record: Record<string, T> | undefined): Map<string, T> {
  return new Map(Object.entries(record ?? {}));
}
