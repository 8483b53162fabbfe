import type { Options } from '../models/model';
import { LEVEL, type Declaration, type NumberOption, type Option, type Range } from '../result/declaration';
import { refuse, type Refusal } from '../result/result';
import { listed } from '../result/words';

export interface CheckedOptions {
  /** The valid options, with defaults. */
  options: Options;
  /** The first fault, if there is one. */
  refusal?: Refusal;
}

/** Checks a request's options against the model's declaration. Null and undefined both leave an option out. */
export function checkOptions(model: Declaration, given: Record<string, unknown> = {}): CheckedOptions {
  const declared = [LEVEL, ...model.options];
  const options: Record<string, unknown> = {};
  const faults = Object.keys(given)
    .filter((name) => given[name] !== undefined && !declared.some((option) => option.name === name))
    .map((name) => `${model.id} has no option "${name}". It has ${listed(declared.map((option) => option.name))}.`);
  const missing: string[] = [];

  for (const option of declared) {
    const value = given[option.name] ?? (option.kind === 'number' ? option.default : undefined);
    const { read, demand } = ruleFor(option);
    if (value === undefined) {
      if (option.required) missing.push(`the ${lowerFirst(option.label)}`);
    } else if ((options[option.name] = read(value)) === undefined) {
      const shown = typeof value === 'number' || typeof value === 'bigint' ? value : JSON.stringify(value);
      faults.push(`The ${lowerFirst(option.label)} must be ${demand}, not ${shown}.`);
    }
  }

  let refusal: Refusal | undefined;
  if (faults.length > 0) refusal = refuse('bad-option', faults[0]);
  else if (missing.length > 0) refusal = refuse('missing-option', `Give ${listed(missing)}.`);
  return { options: options as unknown as Options, refusal };
}

interface Rule {
  /** The value as the model takes it, or undefined if it is not valid. */
  read: (value: unknown) => unknown;
  demand: string;
}

function ruleFor(option: Option): Rule {
  switch (option.kind) {
    case 'number':
      return numberRule(option);
    case 'choice': {
      const values = option.choices.map(({ value }) => value);
      return { read: (value) => values.find((choice) => choice === value), demand: `one of ${values.join(', ')}` };
    }
    case 'formula':
      return { read: asText, demand: 'text' };
    case 'range':
      return { read: asRange, demand: 'a low and a higher end, as in 0..10' };
    default: {
      const each = { numbers: asNumber, ranges: asRange, formulas: asText }[option.kind];
      return { read: (value) => asNamed(value, each), demand: `names with ${option.kind}, as in ${option.example}` };
    }
  }
}

function numberRule({ above = -Infinity, atLeast = -Infinity, below = Infinity, whole }: NumberOption): Rule {
  const limits = Object.entries({ above, 'of at least': atLeast, below }).filter(([, limit]) => Number.isFinite(limit));
  const allows = (n: number): boolean => n > above && n >= atLeast && n < below && (!whole || Number.isInteger(n));
  return {
    read: (value) => (typeof value === 'number' && allows(value) ? value : undefined),
    demand: `a ${whole ? 'whole ' : ''}number ${limits.map((limit) => limit.join(' ')).join(' and ')}`.trim(),
  };
}

function asNumber(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

function asText(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function asRange(value: unknown): Range | undefined {
  if (!Array.isArray(value) || value.length !== 2) return undefined;
  const [low, high] = (value as unknown[]).map((end, side) => end ?? (side === 0 ? -Infinity : Infinity));
  return typeof low === 'number' && typeof high === 'number' && low < high ? [low, high] : undefined;
}

function asNamed(value: unknown, each: (value: unknown) => unknown): Record<string, unknown> | undefined {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined;
  const entries = Object.entries(value).map(([name, entry]): [string, unknown] => [name, each(entry)]);
  return entries.every(([, entry]) => entry !== undefined) ? Object.fromEntries(entries) : undefined;
}

function lowerFirst(label: string): string {
  return label[0].toLowerCase() + label.slice(1);
}
