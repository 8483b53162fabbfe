import { pairOf } from '../../inference/inputs';
import type { Measurement } from '../../protocol/request';
import type { Note } from '../../protocol/result';
import type { Session } from '../../protocol/session';
import { originNote, provenanceOf, type Input } from '../../saved/inputs';

// The measured inputs of a session, and where they came from.

type WithInputs = Pick<Session, 'options' | 'origins'>;

/** Rounding to this many digits of the error changes no digit that a later result shows. */
const ERROR_DIGITS = 6;

/** A kept estimate as its box shows it: "4.446466 ± 0.0286268". */
export function keptText({ value, error }: Measurement): string | number {
  if (!(error > 0)) return value;
  const orders = Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(error));
  const digits = Math.min(ERROR_DIGITS + Math.max(orders, 0), 17);
  return `${Number(value.toPrecision(digits))} ± ${Number(error.toPrecision(ERROR_DIGITS))}`;
}

export function givenOf({ options: { given } }: WithInputs): Map<string, unknown> {
  return new Map(Object.entries(typeof given === 'object' ? { ...given } : {}));
}

/** The inputs that still have the value that they were kept with, each with its origin in words. */
export function keptIn(session: WithInputs): [name: string, origin: string][] {
  const origins = new Map(Object.entries(session.origins ?? {}));
  return [...givenOf(session)].flatMap(([name, value]) => {
    const origin = origins.get(String(value));
    return origin === undefined ? [] : [[name, origin]];
  });
}

export function originNotes(session: WithInputs): Note[] {
  return keptIn(session).map(([name, origin]) => originNote(name, origin));
}

export function originsFor(inputs: Iterable<Input>): Record<string, string> {
  return Object.fromEntries([...inputs].map((input) => [keptText(input), provenanceOf(input)]));
}

export function withoutCorrelations(
  { options }: WithInputs,
  isDropped: (pair: string[]) => boolean,
): object | undefined {
  return recordOf(Object.entries({ ...(options.correlations as object) }).filter(([key]) => !isDropped(pairOf(key))));
}

/** Options whose inputs were edited. A correlation follows an input that is renamed, and goes with a kept value that is changed. */
export function withCorrelationsFollowed(before: WithInputs, options: Session['options']): Session['options'] {
  const [old, now] = [givenOf(before), givenOf({ options })];
  if (!before.options.correlations || JSON.stringify([...old]) === JSON.stringify([...now])) return options;
  const kept = keptIn(before).map(([name]) => name);
  const followed = (name: string): string | undefined =>
    now.has(name) && (now.get(name) === old.get(name) || !kept.includes(name))
      ? name
      : [...now].find(([other, value]) => value === old.get(name) && old.get(other) !== value)?.[0];
  const entries = Object.entries(before.options.correlations).flatMap(([key, value]): [string, unknown][] => {
    const pair = pairOf(key).map(followed);
    return pair.includes(undefined) ? [] : [[pair.join(' & '), value]];
  });
  return { ...options, correlations: recordOf(entries) };
}

function recordOf(entries: [string, unknown][]): object | undefined {
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
