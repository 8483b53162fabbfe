import { centralRange, type Law } from '../numeric/laws';
import type { Interval } from '../protocol/result';

/** The equal-tailed interval of a posterior, or of a confidence distribution. */
export function centralInterval(law: Law, level: number, method: string): Required<Interval> {
  const [low, high] = centralRange(law, level);
  return { low, high, level, method };
}

/** A level as a label: "95%". */
export function percent(level: number): string {
  return `${Number((100 * level).toPrecision(6))}%`;
}
