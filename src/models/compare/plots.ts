import type { Mark, Plot, Step } from '../../protocol/plot';
import type { Fitted } from '../../protocol/result';
import { percent } from '../../report/round';
import { tex } from '../../report/tex';
import type { FittedGroup } from '../model';
import { axisOf } from '../plots/graph';
import { MOST_GROUPS_LISTED, MOST_GROUPS_OVERLAID } from '../plots/groups';
import { pick, spreadRows } from '../plots/thin';

/** One row for each benchmark, with its change and the interval of that. */
export function changesPlot(
  { comparisons = [], overall = [] }: Pick<Fitted, 'comparisons' | 'overall'>,
  level: number,
): Plot[] {
  const all = [...new Set(comparisons.map(({ each }) => each))];
  const names = all.slice(0, MOST_GROUPS_LISTED);
  const rows = [...names.map((each) => each ?? 'Median'), ...(all.length > 1 ? ['Overall'] : [])];
  const drawn = overall.slice(0, MOST_GROUPS_OVERLAID);
  const marks = drawn.map(({ group, ratio: whole }, tone): Mark => {
    const own = comparisons.flatMap(({ group: name, each, ratio }) =>
      name === group && ratio && names.includes(each) ? [{ row: names.indexOf(each), ratio }] : [],
    );
    const points = [...own, ...(all.length > 1 ? [{ row: names.length, ratio: whole }] : [])];
    const changes = (end?: 'low' | 'high'): number[] =>
      points.map(({ ratio }) => 100 * (((end && ratio.interval?.[end]) ?? ratio.value) - 1));
    const y = points.map(({ row }) => rows.length - 1 - row - 0.15 * (tone - (drawn.length - 1) / 2));
    return {
      type: 'points',
      label: drawn.length > 1 ? group : undefined,
      tone,
      x: changes(),
      left: changes('low'),
      right: changes('high'),
      y,
    };
  });
  const caption = names.length < all.length ? `Shows the first ${names.length}.` : undefined;
  const x = { title: 'Change of the median (%)' };
  const plot: Plot = {
    id: 'changes',
    title: `Changes, ${percent(level)} interval`,
    caption,
    size: 'full',
    x,
    y: { title: '', categories: rows.toReversed() },
    marks: [{ type: 'rule', axis: 'x', at: 0, tone: 'data' }, ...marks],
  };
  return marks.length > 0 ? [plot] : [];
}

const MOST_POINTS = 200;

/** The values behind the comparison that is shown, run by run. */
export function runsPlot(groups: FittedGroup[]): Plot[] {
  const { each } = (groups.find(({ isShown }) => isShown) ?? groups[0]).fit;
  const runs = groups.filter(({ fit }) => fit.each === each).slice(0, MOST_GROUPS_LISTED);
  const marks = runs.flatMap(({ summary: { series, lines }, fit }, position): Mark[] => {
    const rows = spreadRows(series[0].values, MOST_POINTS);
    const { value } = fit.estimates.median;
    return [
      {
        type: 'points',
        tone: 'data',
        x: rows.map((_, i) => position + 0.5 * ((i + 0.5) / rows.length - 0.5)),
        y: pick(series[0].values, rows),
        lines: pick(lines, rows),
      },
      {
        type: 'line',
        label: position === 0 ? 'Median' : undefined,
        x: [position - 0.33, position + 0.33],
        y: [value, value],
      },
    ];
  });
  return [
    {
      id: 'runs',
      title: `${each ?? 'The values'}, in the order measured`,
      size: 'full',
      x: { title: 'Run', categories: runs.map(({ fit }) => fit.group ?? '') },
      y: axisOf(runs[0].summary.series[0]),
      marks,
    },
  ];
}

export function compareWorking(): Step[] {
  return [
    { title: 'Change', tex: tex`r = \frac{\mathrm{median}(y)}{\mathrm{median}(x)}, \quad 100\,(r - 1)\,\%` },
    { title: 'Mann–Whitney test', tex: tex`U = \sum_{i,j} \bigl([y_j > x_i] + \tfrac12 [y_j = x_i]\bigr)` },
    { title: 'Overall', tex: tex`\bar r = (r_1 r_2 \cdots r_k)^{1/k}` },
  ];
}
