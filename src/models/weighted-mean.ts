import { range, sum } from 'd3-array';
import { normal } from '../distributions/normal';
import type { Inference } from '../inference/infer';
import { RESULT_OPTIONS, type Settings } from '../inference/settings';
import { chiSquareCdf, twoSided } from '../numeric/special';
import { errorsOf, seriesOf, type Summary } from '../numeric/summary';
import type { Plot, Step } from '../protocol/plot';
import { refuse, type Estimate, type Note, type Refusal } from '../protocol/result';
import { brief, percent, pIs } from '../report/round';
import { tex } from '../report/tex';
import { withDerived } from './derived';
import { centralInterval } from './interval';
import type { FittedGroup, Model, StatefulFit } from './model';
import { axisOf } from './plots/graph';
import { estimatesPlot } from './plots/groups';
import { MOST_ERROR_BARS } from './plots/regression';
import { pick, sampleCaption, thinnedRows } from './plots/thin';
import { derivedSteps } from './working';

type State = Inference | undefined;

export const weightedMean: Model<Settings, State> = {
  id: 'weighted-mean',
  title: 'Weighted mean',
  description: 'One value from several measurements with errors, and whether they agree',
  intervals: 'confidence',
  roles: [
    { name: 'x', label: 'Values', hasErrors: true },
    { name: 'sigma', label: 'Errors', absent: 'allowed', accepts: 'positive' },
  ],
  options: RESULT_OPTIONS,
  quantities: {
    mean: { label: 'Weighted mean', unitPower: 1 },
    chiSquare: { label: 'χ²', headline: true, digits: 3 },
    degreesOfFreedom: { label: 'Degrees of freedom', headline: true },
    pValue: { label: 'p-value of their agreement', format: 'probability', headline: true },
  },
  needs: 'rows',
  suits: (columns) => columns.some(({ hasErrors }) => hasErrors),
  fit,
  compare(first, other, { level }) {
    const [a, b] = [first, other].map(weigh);
    const [value, se] = [b.value - a.value, Math.hypot(a.se, b.se)];
    return { difference: withInterval(value, se, level), pValue: twoSided(value / se) };
  },
  plots,
  groupPlots: (groups) => [estimatesPlot(groups, 'mean')],
  working,
};

/** Each value weighs 1/σ². */
function weigh(summary: Summary): { value: number; se: number; chiSquare: number; errors: Float64Array } {
  const x = seriesOf(summary, 'x');
  const errors = errorsOf(summary, x) ?? new Float64Array();
  const weights = errors.map((error) => (errors[0] / error) ** 2);
  const total = sum(weights);
  const value = x.mean + sum(weights, (weight, row) => weight * (x.values[row] - x.mean)) / total;
  return {
    value,
    se: errors[0] / Math.sqrt(total),
    chiSquare: sum(errors, (error, row) => ((x.values[row] - value) / error) ** 2),
    errors,
  };
}

function withInterval(value: number, se: number, level: number): Estimate {
  return { value, se, interval: centralInterval(normal.at([value, se]), level, 'normal') };
}

function fit(summary: Summary, options: Settings): StatefulFit<State> | Refusal {
  const { value, se, chiSquare, errors } = weigh(summary);
  if (errors.length === 0) {
    const message = 'A weighted mean needs the error of each value: a column of errors, or cells such as 9.81 ± 0.02.';
    return refuse('no-errors', message, { fixes: [{ label: 'Take the plain mean', model: 'gaussian' }] });
  }
  const line = summary.lines[errors.indexOf(0)] as number | undefined;
  if (line)
    return refuse('bad-error', `The error comes to 0 on line ${line}, but an error must be above zero.`, { line });
  const degreesOfFreedom = summary.n - 1;
  const pValue = degreesOfFreedom > 0 ? chiSquareCdf(chiSquare, degreesOfFreedom, 'upper') : NaN;
  const scale = Math.sqrt(chiSquare / degreesOfFreedom);
  const disagreement = `The values disagree: they scatter ${brief(scale, 2)} times as much as their errors say (${pIs(pValue)}). One may be wrong, or the errors too small. Scaled up to match, the mean's error would be ${brief(se * scale, 2)}.`;
  const notes: Note[] = [
    ...(pValue < 0.05 ? [{ code: 'poor-fit', message: disagreement, warning: true }] : []),
    { code: 'errors', message: 'Errors come from those of the values, taken as independent.' },
  ];
  const estimates = { mean: withInterval(value, se, options.level) };
  return withDerived(
    { n: summary.n, estimates, statistics: { chiSquare, degreesOfFreedom, pValue }, notes },
    estimates,
    options,
  );
}

function plots({ summary, fit: { estimates }, options }: FittedGroup<Settings, State>): Plot[] {
  const x = seriesOf(summary, 'x');
  const { errors, value } = weigh(summary);
  const { low = value, high = value } = estimates.mean.interval ?? {};
  const rows = thinnedRows(x.values, MOST_ERROR_BARS);
  const ends = [0.5, x.n + 0.5];
  const [bottoms, tops] = [-1, 1].map((side) => rows.map((row) => x.values[row] + side * errors[row]));
  return [
    {
      id: 'values',
      title: 'The values and their weighted mean',
      caption: sampleCaption(summary, rows.length),
      size: 'full',
      x: {
        title: 'Measurement',
        ticks: x.n <= 12 ? range(1, x.n + 1).map((at) => ({ at, label: String(at) })) : undefined,
      },
      y: axisOf(x),
      marks: [
        { type: 'band', label: `${percent(options.level)} interval`, x: ends, low: [low, low], high: [high, high] },
        { type: 'line', label: 'Weighted mean', x: ends, y: [value, value] },
        {
          type: 'points',
          tone: 'data',
          x: rows.map((row) => row + 1),
          y: pick(x.values, rows),
          low: bottoms,
          high: tops,
          lines: pick(summary.lines, rows),
        },
      ],
    },
  ];
}

function working({ summary, state }: FittedGroup<Settings, State>): Step[] {
  const { value, se, chiSquare } = weigh(summary);
  return [
    { title: 'Weights', tex: tex`w_i = 1/\sigma_i^2, \quad \sum_i w_i = ${se ** -2}` },
    {
      title: 'Weighted mean',
      tex: tex`\bar x = \frac{\sum_i w_i x_i}{\sum_i w_i} = \frac{${value / se ** 2}}{${se ** -2}} = ${value}`,
    },
    { title: 'Its error', tex: tex`\sigma_{\bar x} = 1\Big/\sqrt{\textstyle\sum_i w_i} = ${se}` },
    { title: 'Agreement', tex: tex`\chi^2 = \sum_i w_i (x_i - \bar x)^2 = ${chiSquare}` },
    ...(state ? derivedSteps(state) : []),
  ];
}
