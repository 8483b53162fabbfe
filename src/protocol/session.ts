import type { View } from './plot';
import { filterRecord } from './records';
import type { Columns, Format, Prepare, Span, TypedSummary } from './request';

/** All that the panel needs to repeat its analysis. VS Code stores it across window reloads; see stored.ts. */
export interface Session {
  version: 2;
  source: Source;
  model: string;
  columns: Columns;
  format: SourceFormat;
  prepare?: Prepare;
  /** As the user typed them. A carried prior lies over them. */
  options: Record<string, unknown>;
  view: View;
  carried?: CarriedPrior;
  /** The file that the prior in `options` was typed for, where that is not this one. */
  typedFor?: string;
  lastSeen?: LastSeen;
  /** The saved analysis that it was opened from, or last saved as. `digest` is of the last request common to both. */
  saved?: { uri: string; name: string; digest?: string };
  /** The next command opens another panel, and leaves this one in sight. */
  isKept?: boolean;
  /** Where measured inputs came from, by their value as `options.given` has it, which outlasts a change of name. */
  origins?: Record<string, string>;
}

/** The user's corrections to the reading. The selection belongs to the source. */
export type SourceFormat = Omit<Format, 'selection'>;

export type Source =
  /** A document or a file, whole or in part. An empty list is a selection that an edit has destroyed. */
  | { kind: 'resource'; uri: string; selection?: Span[] }
  /** Several whole files as one table. */
  | { kind: 'files'; uris: string[] }
  /** For a model that takes no data. */
  | { kind: 'none' }
  /** Text with no document behind it, as from the terminal. */
  | { kind: 'text'; label: string; text: string }
  /** What is not a number stays as it was typed, so that the engine can name the fault. */
  | { kind: 'summary'; summary: Partial<Record<keyof TypedSummary, number | string>> };

/** A posterior that serves as the next prior. */
export interface CarriedPrior {
  /** The options that make it the prior. */
  options: Record<string, unknown>;
  /** The data of each update so far, oldest first. */
  batches: Batch[];
  /** The columns of the latest batch that had any, which the next is expected to have too. */
  columns: Columns;
  /** The user has changed its values since. */
  isEdited?: boolean;
}

/** The data of one update. */
export interface Batch {
  label: string;
  fingerprint?: string;
  uri?: string;
  column?: string;
  lines?: [first: number, last: number];
}

/** A prior as it is kept for the next analysis with the same model. */
export type KeptPrior = Pick<Session, 'options' | 'columns' | 'carried' | 'typedFor'>;

/** What a source held when it was last read, for telling what has happened to it unobserved. */
export interface LastSeen {
  stamp?: Stamp;
  anchor?: Anchor;
  cell?: { notebook: string; index: number; digest: string };
}

/** Identifies a text by hashes: of all of it, and of each of its first lines. */
export interface Stamp {
  digest: string;
  lines: string[];
}

/** Identifies the lines that a selection touches: the first, the last, and all together. */
export interface Anchor {
  first: string;
  last: string;
  digest: string;
  /** Of the whole document. */
  lineCount: number;
}

/** Corrections, with the data that they were made on. */
export interface Correction {
  uri: string;
  /** Absent for the whole file; a number is one of its tables. */
  part?: 'selection' | number;
  stamp: Stamp;
  format: SourceFormat;
}

export function optionsInForce({ options, carried }: Pick<Session, 'options' | 'carried'>): Session['options'] {
  return { ...options, ...carried?.options };
}

/** Each group's own options, from keys such as `setosa.priorMean`. Empty for a prior without groups. */
export function priorsByGroup({ options }: CarriedPrior): Map<string, Record<string, number>> {
  const groups = new Map<string, Record<string, number>>();
  for (const [key, value] of Object.entries<number>({ ...(options.groupPriors as object | undefined) })) {
    const [group, name] = [key.slice(0, key.lastIndexOf('.')), key.slice(key.lastIndexOf('.') + 1)];
    groups.set(group, { ...groups.get(group), [name]: value });
  }
  return groups;
}

/** "the posterior after a.csv; then b.csv" */
export function originOf({ batches, isEdited }: CarriedPrior): string {
  const labels = batches.map(({ label }) => label);
  if (labels.length > 3) labels.splice(1, labels.length - 2, `${labels.length - 2} more`);
  return `the posterior after ${labels.join('; then ')}${isEdited ? ', changed by hand' : ''}`;
}

/** Without the options that belong to the data in hand: a step through it, or a tally typed in its place. */
export function forOtherData(options: Session['options']): Session['options'] {
  const isTally = (options.successes ?? undefined) !== undefined;
  const spent = isTally ? ['first', 'successes', 'trials'] : ['first'];
  return filterRecord(options, (value, name) => !spent.includes(name) && (value ?? undefined) !== undefined);
}

/** The parts of a format that only choose among a source's tables, and correct nothing. */
export function tableChoice({ section, sheet }: SourceFormat): SourceFormat {
  return { section, sheet };
}

export function isCorrected(format: SourceFormat): boolean {
  return Object.entries(format).some(([name, value]) => value !== undefined && !(name in tableChoice(format)));
}
