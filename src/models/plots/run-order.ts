import { isSkewed } from '../../numeric/bins';
import type { Summary } from '../../numeric/summary';
import type { Plot, View } from '../../protocol/plot';
import { axisOf } from './graph';
import { pick, sampleCaption, thinnedRows } from './thin';

/** The first column in the order of its source, where drift, steps and outliers show, with a rule at its centre. */
export function runOrderPlot(summary: Summary, view: View, centre: number): Plot {
  const [series] = summary.series;
  const rows = thinnedRows(series.values);
  const rowsPerKept = summary.n / summary.lines.length;
  const x = rows.map((row) => Math.round(row * rowsPerKept) + 1);
  return {
    id: 'run-order',
    title: 'Run order',
    caption: sampleCaption(summary, rows.length),
    size: 'strip',
    x: { title: 'Observation' },
    y: { ...axisOf(series), log: series.min > 0 && centre > 0 && (view.logAxis ?? isSkewed(series)) },
    marks: [
      { type: 'rule', axis: 'y', at: centre },
      { type: 'points', tone: 'data', x, y: pick(series.values, rows), lines: pick(summary.lines, rows) },
    ],
  };
}
