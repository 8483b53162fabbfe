import { centralRange, type Distribution } from '../distributions/family';
import type { Interval } from '../protocol/result';

/** The equal-tailed interval of a posterior, or of a confidence distribution. */
export function centralInterval(distribution: Distribution, level: number, method: string): Required<Interval> {
  const [low, high] = centralRange(distribution, level);
  return { low, high, level, method };
}
