import { contains } from '../../formula/expression';
import { byName } from '../../inference/infer';
import { findSeries, seriesOf, type Summary } from '../../numeric/summary';
import type { Note } from '../../protocol/result';
import { grouped, listed } from '../../protocol/words';
import { brief } from '../../report/round';
import type { CurveFit } from './fit';
import type { CurveOptions } from './options';
import type { Problem } from './problem';

/** What was fitted and how, then whatever the user may not have meant, and what to do next. */
export function notesOn({ problem, optimum, inference }: CurveFit, options: CurveOptions, whole: Summary): Note[] {
  const { curve, summary, noise, shape } = problem;
  const notes: Note[] = [{ code: 'model', message: description(problem, options) }];
  if (summary.n < whole.n)
    notes.push({ code: 'range', message: `The range keeps ${grouped(summary.n)} of the ${grouped(whole.n)} rows.` });
  if (!noise.isSquares && findSeries(summary, 'error'))
    notes.push({ code: 'sigma-unused', message: 'The error bars are not used: this likelihood sets its own errors.' });
  const hasPowerOfE = contains(
    curve.expression,
    (node) => node.kind === '^' && node.left.kind === 'name' && node.left.name === 'e',
  );
  if (hasPowerOfE && shape.parameters.includes('e'))
    notes.push({
      code: 'e',
      message: 'Here e is a parameter, not 2.718… For the exponential function, write exp(…).',
      warning: true,
    });
  if (optimum.elsewhere) {
    const message = {
      replaced: 'The starting values led to no proper fit, so this one comes from a search without them.',
      better: 'A search without the starting values finds a curve that follows the data more closely.',
    }[optimum.elsewhere];
    notes.push({ code: 'start', message, fixes: [{ label: 'Drop the starting values', options: { start: {} } }] });
  }
  const lopsided = shape.parameters.filter((name) => {
    const { value, se, interval: { low = value, high = value } = {} } = inference.estimates[name];
    return (
      se &&
      Math.max(value - low, high - value) >
        2 * inference.estimator.quantile(inference.estimator.estimation.degrees) * se + 1e-12 * Math.abs(value)
    );
  });
  if (lopsided.length > 0)
    notes.push({
      code: 'lopsided',
      message: `For ${listed(lopsided)}, the likelihood reaches much further than the ± error suggests. Quote the interval.`,
    });
  return notes;
}

function description({ curve, shape, summary, noise, rows }: Problem, options: CurveOptions): string {
  const nameOf = (role: string): string => seriesOf(summary, role).name;
  const formula = findSeries(summary, 'exposure') ? `${nameOf('exposure')} × (${curve.text})` : curve.text;
  const method = !noise.isSquares
    ? 'Poisson likelihood'
    : rows.sigma
      ? 'Gaussian likelihood with the error bars'
      : 'Gaussian likelihood (least squares), with errors from the scatter';
  const lists = {
    Data: curve.data.map((name) => (name === 'x' && nameOf('x') !== 'x' ? `x (${nameOf('x')})` : name)),
    Parameters: shape.parameters,
    Fixed: [...byName(options.fixed)].map(([name, value]) => `${name} = ${brief(value)}`),
  };
  const parts = Object.entries(lists).flatMap(([label, names]) => (names.length ? `${label}: ${listed(names)}.` : []));
  return [`${nameOf('y')} = ${formula}, by ${method}.`, ...parts].join(' ');
}
