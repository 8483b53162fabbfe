import { safeParse } from 'valibot';
import { readCell } from '../data/cells/cell';
import { checkCorrelations } from '../inference/inputs';
import { MODELS } from '../models';
import type { Model, Options } from '../models/model';
import { LEVEL, type Declaration, type Option } from '../protocol/declaration';
import type { Measurement, Request } from '../protocol/request';
import { refuse, type Refusal } from '../protocol/result';
import { check, optionSchema, REQUEST } from '../protocol/schema';
import { listed } from '../protocol/words';

/** The request's model, if the request has the right shape. Callers of the API are not bound by its types. */
export function checkRequest(request: Request): Model | Refusal {
  const ids = MODELS.map(({ id }) => id).join(', ');
  return (
    check(REQUEST, request, 'A request') ??
    MODELS.find(({ id }) => id === request.model) ??
    refuse('unknown-model', `There is no model "${request.model}". The models are ${ids}.`)
  );
}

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
    const label = option.label[0].toLowerCase() + option.label.slice(1);
    const issue = value === undefined ? undefined : safeParse(optionSchema(option), value).issues?.[0];
    if (value === undefined && option.required) missing.push(`the ${label}`);
    else if (issue)
      faults.push(
        `The ${label} must be ${issue.message}, not ${typeof value === 'number' ? value : JSON.stringify(value)}${label === option.name ? '' : ` (option ${option.name})`}.`,
      );
    else if (value !== undefined && option.kind === 'measurements') {
      const entries = Object.entries(value as Record<string, string | number>).map(
        ([name, text]) => [name, text, measurementOf(text)] as const,
      );
      const [name, text] = entries.find(([, , measurement]) => !measurement) ?? [];
      if (name === undefined)
        options[option.name] = Object.fromEntries(entries.map(([each, , measurement]) => [each, measurement]));
      else
        faults.push(
          `The ${label} ${name} must be a number, with an error above zero as in 1.00 ± 0.01 or without, not "${text}".`,
        );
    } else if (value !== undefined) options[option.name] = withInfiniteEnds(option, value);
  }

  let refusal: Refusal | undefined;
  if (faults.length > 0) refusal = refuse('bad-option', faults[0]);
  else if (missing.length > 0) refusal = refuse('missing-option', `Give ${listed(missing)}.`);
  return { options: options as unknown as Options, refusal: refusal ?? checkCorrelations(options) };
}

/** As a cell would be read. A comma that could be either mark is not guessed at. */
function measurementOf(text: string | number): Measurement | undefined {
  const cell = typeof text === 'number' ? undefined : readCell(text.trim());
  if (!cell) return { value: text as number, error: 0 };
  if (cell.kind !== 'number' || cell.censored) return undefined;
  const mark = Number.isNaN(cell['.']) ? ',' : '.';
  const isAmbiguous = mark === '.' && String(text).includes(',') && !Number.isNaN(cell[',']);
  const error = cell.error?.[mark] ?? 0;
  return Number.isFinite(cell[mark]) && !isAmbiguous && (!cell.error || error > 0)
    ? { value: cell[mark], error }
    : undefined;
}

/** A request gives the open end of a range as null, which JSON can carry. */
function withInfiniteEnds({ kind }: Option, value: unknown): unknown {
  const closed = ([low, high]: (number | null)[]): number[] => [low ?? -Infinity, high ?? Infinity];
  if (kind === 'range') return closed(value as number[]);
  if (kind !== 'ranges') return value;
  return Object.fromEntries(
    Object.entries(value as Record<string, number[]>).map(([name, range]) => [name, closed(range)]),
  );
}
