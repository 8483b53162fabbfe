import type { Estimate, Fit } from '../../src/protocol/result';
import { repetitions, type Experiment } from './experiments';

/** What 95% intervals and 5% tests did over many data sets drawn from a known model, as shares of those. */
export interface Rates {
  rejected: number;
  /** By estimate. An open end covers. */
  covered: Record<string, number>;
}

/** A data set that gets no fit, or no interval, counts as not covered. */
export function ratesOver(trials: number, truth: Record<string, number>, fitDrawn: () => Fit | undefined): Rates {
  const fits = Array.from({ length: trials }, fitDrawn);
  const share = (passes: (fit: Fit) => boolean): number => fits.filter((fit) => fit && passes(fit)).length / trials;
  const covered = Object.entries(truth).map(([name, value]) => [
    name,
    share((fit) => covers(fit.estimates[name], value)),
  ]);
  return { rejected: share(({ statistics }) => statistics.pValue <= 0.05), covered: Object.fromEntries(covered) };
}

/** The same for whole requests, whose truth is the same every time. */
export async function experimentRates(experiment: Experiment, trials: number): Promise<Rates> {
  const runs: { fit?: Fit; truth: Record<string, number> }[] = [];
  for await (const run of repetitions(experiment, trials)) runs.push(run);
  return ratesOver(trials, runs[0].truth, () => runs.pop()?.fit);
}

export function covers(estimate: Estimate | undefined, value: number): boolean {
  const interval = estimate?.interval;
  return interval !== undefined && (interval.low ?? -Infinity) <= value && value <= (interval.high ?? Infinity);
}
