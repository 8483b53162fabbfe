import type { Plot } from '../../protocol/plot';
import { capitalised } from '../../protocol/words';
import { percent } from '../../report/round';
import type { FittedGroup } from '../model';

/** More curves than this cannot be told apart. */
export const MOST_GROUPS_OVERLAID = 6;
export const MOST_GROUPS_LISTED = 60;

/** One estimate of each group, with its interval as an error bar. */
export function estimatesPlot(groups: FittedGroup[], name: string): Plot {
  const drawn = groups.slice(0, MOST_GROUPS_LISTED);
  const estimates = drawn.map(({ fit }) => fit.estimates[name]);
  return {
    id: 'groups',
    title: `Each group's ${name}, ${percent(groups[0].options.level)} interval`,
    caption: drawn.length < groups.length ? `Shows the first ${drawn.length} groups.` : undefined,
    size: 'full',
    x: { title: 'Group', categories: drawn.map(({ fit }) => fit.group ?? '') },
    y: { title: `${capitalised(name)} of ${groups[0].summary.series[0].name}` },
    marks: [
      {
        type: 'points',
        x: drawn.map((_, position) => position),
        y: estimates.map(({ value }) => value),
        low: estimates.map(({ value, interval }) => interval?.low ?? value),
        high: estimates.map(({ value, interval }) => interval?.high ?? value),
      },
    ],
  };
}
