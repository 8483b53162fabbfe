import { INFERRED } from '../inference/infer';
import { clamp } from '../numeric/bounds';
import { chiSquareQuantile } from '../numeric/special';
import type { Summary } from '../numeric/summary';
import type { Plot, Step, View } from '../protocol/plot';
import { isRefusal, refuse, type Fit, type Note, type Refusal } from '../protocol/result';
import { meanEstimate } from './gaussian/fit';
import { decimals, percent } from '../report/round';
import type { FittedGroup, Model, Options } from './model';
import { axisOf, spaced } from './plots/graph';
import { pick, sampleCaption, thinnedRows } from './plots/thin';
import { tex, texNumber } from '../report/tex';

/** Up to four columns, every pair is drawn; beyond, the pair that the view chooses. */
const MOST_COLUMNS_PAIRED = 4;
/** The work on each row, and the size of each result, grow as the square of this. */
const MOST_COLUMNS = 500;

export const multivariate: Model = {
  id: 'multivariate',
  title: 'Gaussian vector',
  description: 'Means, covariance and correlation of several columns',
  intervals: 'confidence',
  roles: [{ name: 'x', label: 'Columns', many: true }],
  options: [],
  quantities: { correlation: INFERRED.correlation, covariance: { label: 'Covariance (divided by n)' } },
  ownNames: true,
  needs: 'moments',
  comoments: true,
  choose(usual) {
    const choice = usual();
    const count = isRefusal(choice) ? 0 : [choice.chosen.x].flat().length;
    return count <= MOST_COLUMNS
      ? choice
      : refuse(
          'too-many-columns',
          `A Gaussian vector takes at most ${MOST_COLUMNS} columns, and this has ${count}. Name those that you need.`,
        );
  },
  suits: (columns) => columns.filter(({ numeric }) => numeric).length > 1,
  fit,
  plots,
  working,
};

function fit({ n, series, comoments = [] }: Summary, options: Options): Fit | Refusal {
  if (series.length < 2) return refuse('one-column', 'A Gaussian vector needs at least two columns of numbers.');
  const covariance = comoments.map((row) => row.map((sum) => sum / n));
  const sds = covariance.map((row, i) => Math.sqrt(row[i]));
  const correlation = covariance.map((row, i) =>
    row.map((value, j) => (i === j ? 1 : clamp(value / (sds[i] * sds[j]), -1, 1))),
  );
  const constant = series.filter(({ squares }) => squares === 0).map(({ name }) => `"${name}"`);
  const notes: Note[] = [{ code: 'means', message: "Each estimate is a column's mean, with its own interval." }];
  if (constant.length > 0) {
    const message = `All values of ${constant.join(' and ')} are equal, so there is no correlation matrix.`;
    notes.push({ code: 'constant', message, warning: true });
  }
  return {
    n,
    estimates: Object.fromEntries(series.map((x) => [x.name, meanEstimate(x, options)])),
    statistics: {},
    matrices: constant.length > 0 ? { covariance } : { correlation, covariance },
    matrixNames: series.map(({ name }) => name),
    notes,
  };
}

function plots(group: FittedGroup, view: View): Plot[] {
  const names = group.summary.series.map(({ name }) => name);
  if (names.length <= MOST_COLUMNS_PAIRED) {
    return names.flatMap((_, j) => names.slice(0, j).map((_, i) => pairPlot(group, i, j)));
  }
  const [i, j] = view.pair?.map((name) => names.indexOf(name)) ?? [];
  const plot = i >= 0 && j >= 0 ? pairPlot(group, i, j) : pairPlot(group, 0, 1);
  return [{ ...plot, id: 'pair', size: 'full', controls: ['pair'] }];
}

/** Two columns, with the ellipse that holds the share `level` of the fitted Gaussian. */
function pairPlot({ summary, options, fit }: FittedGroup, i: number, j: number): Plot {
  const [x, y] = [summary.series[i], summary.series[j]];
  const radius = Math.sqrt(chiSquareQuantile(options.level, 2) / summary.n);
  const correlation = fit.matrices?.correlation?.[i][j];
  const phase = Math.acos(correlation ?? 0);
  const angles = spaced([0, 2 * Math.PI], 97);
  const around = ({ mean, squares }: typeof x, lag: number): number[] =>
    angles.map((angle) => mean + radius * Math.sqrt(squares) * Math.cos(angle - lag));
  const rows = thinnedRows(y.values, 1000);
  return {
    id: `pair ${i} ${j}`,
    title: correlation === undefined ? 'Pair plot' : `Correlation ${decimals(correlation, 3)}`,
    caption: sampleCaption(summary, rows.length),
    size: summary.series.length > 2 ? 'half' : 'full',
    x: axisOf(x),
    y: axisOf(y),
    marks: [
      {
        type: 'points',
        tone: 'data',
        x: pick(x.values, rows),
        y: pick(y.values, rows),
        lines: pick(summary.lines, rows),
      },
      {
        type: 'line',
        label: `${percent(options.level)} ellipse`,
        x: around(x, 0),
        y: around(y, phase),
      },
      { type: 'points', shape: 'cross', x: [x.mean], y: [y.mean] },
    ],
  };
}

function working({ summary }: FittedGroup): Step[] {
  const { n, series, comoments = [] } = summary;
  const [a, b] = series;
  const [cross, means] = [comoments[0][1], series.map(({ mean }) => texNumber(mean)).join(',\\ ')];
  const steps = [
    { title: 'Mean vector', tex: tex`\hat{\boldsymbol\mu} = \frac1n \sum_i \mathbf x_i = (${means})` },
    {
      title: `Covariance of ${a.name} and ${b.name}`,
      tex: tex`\hat\Sigma_{12} = \frac1n \sum_i (x_{i1} - \bar x_1)(x_{i2} - \bar x_2) = \frac{${cross}}{${n}} = ${cross / n}`,
    },
  ];
  const r = cross / Math.sqrt(a.squares) / Math.sqrt(b.squares);
  const correlation = tex`r_{12} = \frac{\hat\Sigma_{12}}{\sqrt{\hat\Sigma_{11}\hat\Sigma_{22}}} = \frac{${cross / n}}{\sqrt{${a.squares / n} \cdot ${b.squares / n}}} = ${r}`;
  return Number.isFinite(r) ? [...steps, { title: 'Their correlation', tex: correlation }] : steps;
}
