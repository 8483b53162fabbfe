import { meanEstimate } from '../models/gaussian/fit';
import type { FittedGroup, Model, Options } from '../models/model';
import { binned } from '../numeric/bins';
import { median } from '../numeric/quantile';
import { isSampled, type Summary } from '../numeric/summary';
import type { Drawing, Glance } from '../result/analysis';
import { LEVEL, type Range } from '../result/declaration';
import type { View } from '../result/plot';
import type { Fit } from '../result/result';
import { observed } from './fit';

const MOST_LINES_REVEALED = 1000;

/** The plots and the working of one of the fits, which all have estimates, and the plots of their groups together. */
export function draw(model: Model, groups: Summary[], options: Options, fits: Fit[], shown: Fit, view: View): Drawing {
  const fitted = groups.map((summary): FittedGroup => {
    const ranking = fits.filter(({ group }) => group === summary.group);
    const fit = summary.group === shown.group ? shown : ranking[0];
    return { summary: observed(summary, options), options, fit, ranking };
  });
  const group = fitted.find(({ fit }) => fit === shown) ?? fitted[0];
  const suffix = group.fit.group === undefined ? '' : ` · ${group.fit.group}`;
  return {
    plots: [
      ...((fitted.length > 1 && model.groupPlots?.(fitted)) || []),
      ...model.plots(group, view).map((plot) => ({ ...plot, title: plot.title + suffix })),
    ],
    working: model.working(group),
    network: model.network?.(options),
    nextPrior: model.nextPrior?.(group),
  };
}

export function glanceAt(summary: Summary, missing: number): Glance {
  const [series] = summary.series;
  const { name, unit, n, squares, min, max, values } = series;
  const { value, se } = meanEstimate(series, { level: LEVEL.default ?? 0 });
  return {
    ...{ name, unit, n, missing, min, max },
    mean: { value, se },
    sd: n > 1 ? Math.sqrt(squares / (n - 1)) : undefined,
    median: median(values),
    bars: binned(series, { bins: Math.min(1.5 * Math.sqrt(n) + 2, 30) }).heights,
    sampled: isSampled(summary),
  };
}

/** The first source lines behind a bar of the histogram. */
export function linesBetween({ series: [{ values }], lines }: Summary, [low, high]: Range): number[] {
  const found: number[] = [];
  for (let row = 0; row < values.length && found.length < MOST_LINES_REVEALED; row++) {
    if (values[row] >= low && values[row] < high) found.push(lines[row]);
  }
  return found;
}
