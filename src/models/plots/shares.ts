import { sum } from 'd3-array';
import type { Plot } from '../../protocol/plot';
import type { Fit } from '../../protocol/result';

/** Where the error of the last estimate that has several sources comes from. */
export function sharesPlots({ estimates }: Fit): Plot[] {
  const [name, { shares = {} } = {}] = Object.entries(estimates).findLast(([, estimate]) => estimate.shares) ?? [];
  const rest = 1 - sum(Object.values(shares));
  const parts = [...Object.entries(shares), ...(rest > 1e-6 ? [['the data', rest] as const] : [])];
  if (name === undefined || parts.length < 2) return [];
  return [
    {
      id: 'shares',
      title: `Where the error of ${name} comes from`,
      size: 'half',
      x: { title: 'Input', categories: parts.map(([input]) => input) },
      y: { title: 'Share of the variance (%)' },
      marks: parts.map(([, share], i) => ({
        type: 'bars',
        edges: [i - 0.3, i + 0.3],
        heights: [100 * share],
        isMadeUp: true,
      })),
    },
  ];
}
