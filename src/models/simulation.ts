import { deviation, mean, range } from 'd3-array';
import { randomGamma, randomLcg, randomNormal } from 'd3-random';
import { binned } from '../numeric/bins';
import { momentsOf } from '../numeric/moments';
import { summaryOfMoments, type Summary } from '../numeric/summary';
import type { NumberOption } from '../protocol/declaration';
import type { Mark, Plot } from '../protocol/plot';
import { isRefusal, type Estimate, type Fit, type Simulation } from '../protocol/result';
import { grouped } from '../protocol/words';
import { percent } from '../report/round';
import type { Model, Options } from './model';

export const SIMULATE: NumberOption = {
  name: 'simulate',
  label: 'Simulate with n',
  help: 'Repeats the experiment 1,000 times from the fitted model, with this many observations each time.',
  kind: 'number',
  atLeast: 2,
  below: 10_001,
  whole: true,
  place: 'none',
};

/** The fitted model as a source of new data. `truth` has the values behind its estimates and statistics. */
export interface Experiment {
  truth: Record<string, number>;
  draw: (n: number, random: () => number) => Summary;
  /** Options that the repeats take in place of the user's. */
  options?: object;
}

/** Each repeat's estimates, by name. */
export type Repeats = Map<string, Estimate[]>;

const REPEATS = 1000;

/** A normal sample's mean and squares are independent, so they are drawn directly. */
export function normalSamples(centre: number, variance: number): Experiment['draw'] {
  return (n, random) =>
    summaryOfMoments(
      n,
      randomNormal.source(random)(centre, Math.sqrt(variance / n))(),
      randomGamma.source(random)((n - 1) / 2, 2 * variance)(),
    );
}

export function simulated(
  model: Model,
  { truth, draw, options: own }: Experiment,
  n: number,
  options: Options,
): { simulation: Simulation; repeats: Repeats } {
  const random = randomLcg(0.25);
  const plain = {
    ...options,
    simulate: undefined,
    derived: undefined,
    probability: undefined,
    priors: undefined,
    draws: undefined,
    independent: true,
    ...own,
  };
  const fits = range(REPEATS)
    .map(() => model.fit(draw(n, random), plain))
    .filter((fit): fit is Fit => !isRefusal(fit));
  const names = Object.keys(truth).filter(
    (name) => fits.length > 1 && (name in fits[0].estimates || name in fits[0].statistics),
  );
  const repeats = new Map(
    names.map((name) => [
      name,
      fits.map(({ estimates, statistics }): Estimate => estimates[name] ?? { value: statistics[name] }),
    ]),
  );
  const entries = [...repeats].map(([name, estimates]) => {
    const [centre = NaN, sd = 0] = [mean(estimates, ({ value }) => value), deviation(estimates, ({ value }) => value)];
    const coverage = estimates.some(({ interval }) => interval)
      ? mean(estimates, (estimate) => Number(holds(estimate, truth[name])))
      : undefined;
    return [name, { truth: truth[name], mean: centre, sd, ...(coverage !== undefined && { coverage }) }] as const;
  });
  return { simulation: { n, repeats: fits.length, estimates: Object.fromEntries(entries) }, repeats };
}

function holds({ interval }: Estimate, truth: number): boolean {
  return interval !== undefined && (interval.low ?? -Infinity) <= truth && truth <= (interval.high ?? Infinity);
}

const INTERVALS_DRAWN = 50;

/** For the first two estimates: how they spread about the truth, and which of the first intervals miss it. */
export function simulationPlots(model: Model, { n, estimates }: Simulation, repeats: Repeats, level: number): Plot[] {
  return [...repeats].slice(0, 2).flatMap(([name, all]): Plot[] => {
    const { truth, mean: centre, coverage } = estimates[name];
    const title = model.quantities[name]?.label ?? name;
    const values = Float64Array.from(all, ({ value }) => value);
    const rules: Mark[] = [
      { type: 'rule', axis: 'x', at: truth, label: 'Truth' },
      { type: 'rule', axis: 'x', at: centre, label: 'Average', tone: 1 },
    ];
    const bars = binned({ role: 'x', name, values, ...momentsOf(values) });
    const spread: Plot = {
      id: `spread ${name}`,
      title: `${grouped(all.length)} repeats, n = ${grouped(n)}`,
      size: 'half',
      x: { title },
      y: { title: 'Repeats' },
      marks: [{ type: 'bars', tone: 'data', isMadeUp: true, ...bars }, ...rules],
    };
    const intervals = [true, false].map((isHit): Mark => {
      const rows = range(Math.min(INTERVALS_DRAWN, all.length)).filter((i) => holds(all[i], truth) === isHit);
      const [y, low, high] = [undefined, 'low' as const, 'high' as const].map((end) =>
        rows.map((i) => (end && all[i].interval?.[end]) ?? all[i].value),
      );
      return {
        type: 'points',
        label: isHit ? 'Holds the truth' : 'Misses',
        tone: isHit ? 'data' : 1,
        x: rows.map((i) => i + 1),
        y,
        low,
        high,
      };
    });
    const marks: Mark[] = [{ type: 'rule', axis: 'y', at: truth }, ...intervals];
    const hits: Plot = {
      id: `intervals ${name}`,
      title: `The first ${INTERVALS_DRAWN} intervals (${percent(level)})`,
      size: 'half',
      x: { title: 'Repeat' },
      y: { title },
      marks,
    };
    return coverage === undefined ? [spread] : [spread, hits];
  });
}
