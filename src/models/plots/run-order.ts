import { bisectLeft } from 'd3-array';
import { isSkewed } from '../../numeric/bins';
import { isSampled, type Summary } from '../../numeric/summary';
import type { Plot, View } from '../../protocol/plot';
import { axisOf } from './graph';
import { pick, sampleCaption, thinnedRows } from './thin';

/** The first column in the order of its source, where drift, steps and outliers show, with a rule at its centre. */
export function runOrderPlot(summary: Summary, view: View, centre: number): Plot {
  const [series] = summary.series;
  const rows = thinnedRows(series.values);
  const rowsPerKept = summary.n / summary.lines.length;
  const x = rows.map((row) => Math.round(row * rowsPerKept) + 1);
  // A sample may have lost the extremes, which are the values most worth seeing.
  const extremes = [series.min, series.max].flatMap((value, side) =>
    isSampled(summary) && summary.extremeLines?.[side] ? [{ value, line: summary.extremeLines[side] }] : [],
  );
  x.push(...extremes.map(({ line }) => Math.round(bisectLeft(summary.lines, line) * rowsPerKept) + 1));
  const [y, lines] = [
    [...pick(series.values, rows), ...extremes.map(({ value }) => value)],
    [...pick(summary.lines, rows), ...extremes.map(({ line }) => line)],
  ];
  return {
    id: 'run-order',
    title: 'Run order',
    caption: sampleCaption(summary, rows.length),
    size: 'strip',
    x: { title: 'Observation' },
    y: { ...axisOf(series), log: series.min > 0 && centre > 0 && (view.logAxis ?? isSkewed(series)) },
    marks: [
      { type: 'rule', axis: 'y', at: centre },
      { type: 'points', tone: 'data', x, y, lines },
    ],
  };
}
