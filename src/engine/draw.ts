import type { FittedGroup, Model, Options } from '../models/model';
import type { Summary } from '../numeric/summary';
import type { Drawing } from '../protocol/analysis';
import type { Range } from '../protocol/declaration';
import type { View } from '../protocol/plot';
import type { Fit } from '../protocol/result';
import { observed, optionsOf } from './fit';

const MOST_LINES_REVEALED = 1000;

/** The plots and the working of one of the fits, which all have estimates, and the plots of their groups together. */
export function draw(model: Model, groups: Summary[], options: Options, fits: Fit[], shown: Fit, view: View): Drawing {
  const fitted = groups.map((summary): FittedGroup => {
    const ranking = fits.filter(({ group }) => group === summary.group);
    const fit = summary.group === shown.group ? shown : ranking[0];
    return { summary: observed(summary, options), options: optionsOf(summary, options), fit, ranking };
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
