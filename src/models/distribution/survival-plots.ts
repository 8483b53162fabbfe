import { empiricalCdf, type Steps } from '../../numeric/survival';
import type { Distribution } from '../../distributions/family';
import type { Band, Mark, Plot } from '../../protocol/plot';
import { percent } from '../../report/round';
import { axisOf, spaced, staircase, traced } from '../plots/graph';
import { pick, spreadRows } from '../plots/thin';
import type { DistributionState } from './infer';

const MOST_STEPS = 300;
const TICKS = [0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99, 0.999];

/** For censored values: the share surviving with the fit through it, and the same on the family's probability paper. */
export function survivalPlots(
  { data, family }: DistributionState,
  { cdf, quantile }: Distribution,
  label: string,
  bandAt: (x: number[]) => Band[],
): Plot[] {
  const { summary, sample, censored } = data;
  if (!censored) return [];
  const all = empiricalCdf(censored.low, censored.high);
  const drawn = spreadRows(all.x, MOST_STEPS);
  const steps: Steps = { x: pick(all.x, drawn), below: pick(all.below, drawn) };
  const { values } = sample.tally;
  const [from, to] = [data.window?.[0] ?? -Infinity, values[values.length - 1]];
  const start = Number.isFinite(from) ? from : values[0] > 0 && values[0] < to / 2 ? 0 : values[0];
  const surviving = (x: number): number => 1 - (steps.below[steps.x.findLastIndex((at) => at <= x)] ?? 0);
  const stairs = staircase(steps.x, surviving, 1);
  const running = spreadRows(censored.low, 2000)
    .filter((row) => censored.high[row] === Infinity)
    .slice(0, MOST_STEPS);
  const isProductLimit = censored.below.values.length + censored.between.low.length === 0;
  const positions = spaced([start, to]);
  const marks: Mark[] = [
    ...bandAt(positions),
    {
      type: 'line',
      label: isProductLimit ? 'Kaplan–Meier' : 'Turnbull',
      tone: 'data',
      x: [start, ...stairs.x, to],
      y: [1, ...stairs.y, surviving(to)],
    },
    {
      type: 'points',
      shape: 'tick',
      label: running.length > 0 ? 'Still running' : undefined,
      tone: 'data',
      x: pick(censored.low, running),
      y: running.map((row) => surviving(censored.low[row])),
      lines: pick(summary.lines, running),
    },
    { type: 'line', label, ...traced((x) => cdf(x, 'upper'), positions) },
  ];
  const x = axisOf(summary.series[0]);
  const survival: Plot = {
    id: 'survival',
    title: 'Share surviving',
    size: 'full',
    x,
    y: { title: 'Share above', domain: [0, 1.02] },
    marks,
  };

  // Each step is drawn at its middle height, on an axis that makes the fit a straight line.
  const heights = drawn.map((i) => quantile((all.below[i] + (all.below[i - 1] ?? 0)) / 2));
  const ends = [Math.min(steps.x[0], heights[0]), Math.max(steps.x[drawn.length - 1], heights[drawn.length - 1])];
  const log = family.support !== 'real' && ends[0] > 0;
  const ticks = TICKS.map((p) => ({ at: quantile(p), label: percent(p) })).filter(
    ({ at }) => at >= ends[0] && at <= ends[1],
  );
  const paper: Plot = {
    id: 'probability',
    title: `${label} probability plot`,
    size: 'half',
    x: { ...x, log },
    y: { title: 'Share at or below', log, ticks },
    marks: [
      { type: 'line', x: ends, y: ends },
      { type: 'points', tone: 'data', x: steps.x, y: heights },
    ],
  };
  return ends.every(Number.isFinite) && ends[0] < ends[1] ? [survival, paper] : [survival];
}
