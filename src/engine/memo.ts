import type { Summary } from '../numeric/summary';
import type { Job } from './fit-tasks';

const latest = new WeakMap<Summary, Map<string, { key: string; output: unknown }>>();

/**
 * Does a piece of work unless it was the last one done on these summaries, as when only the view changes. The output
 * lives as long as the reader's cache holds them. Do not write to it.
 */
export async function once<T>(name: string, job: Job, work: (job: Job) => Promise<T>): Promise<T> {
  const known = latest.get(job.groups[0]) ?? new Map<string, { key: string; output: unknown }>();
  latest.set(job.groups[0], known);
  const slot = `${name} ${job.model}`;
  const key = JSON.stringify([job.groups.length, job.options]);
  const last = known.get(slot);
  const output = last?.key === key ? (last.output as T) : await work(job);
  known.set(slot, { key, output });
  return output;
}

const ids = new WeakMap<Summary, number>();
let count = 0;

/** The same number for as long as the reader gives the very same summaries. */
export function idOf([first]: Summary[]): number {
  const id = ids.get(first) ?? ++count;
  ids.set(first, id);
  return id;
}
