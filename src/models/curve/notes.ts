import { contains } from '../../formula/expression';
import { byName } from '../../inference/settings';
import { findSeries, seriesOf, type Summary } from '../../numeric/summary';
import type { Note } from '../../protocol/result';
import { grouped, listed } from '../../protocol/words';
import { brief } from '../../report/round';
import type { CurveFit } from './fit';
import type { CurveOptions } from './options';
import { hasErrorBars, type Problem } from './problem';

/** What was fitted and how, then whatever the user may not have meant, and what to do next. */
export function notesOn(fitted: CurveFit, options: CurveOptions, whole: Summary): Note[] {
  const { problem, optimum, inference } = fitted;
  const { curve, summary, noise, shape } = problem;
  const notes: Note[] = [
    assumptionsOf(fitted, options),
    { code: 'model', message: description(problem, options, [...inference.formulas.keys()]) },
  ];
  if (summary.n < whole.n)
    notes.push({ code: 'range', message: `The range keeps ${grouped(summary.n)} of the ${grouped(whole.n)} rows.` });
  if (!noise.isSquares && findSeries(summary, 'error'))
    notes.push({
      code: 'sigma-unused',
      message: 'The error bars are not used: this likelihood sets its own errors.',
      warning: true,
      fixes: [{ label: 'Use the error bars', options: { likelihood: null } }],
    });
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
  const lopsided = (inference.posterior ? [] : shape.parameters).filter((name) => {
    const { value, se, interval: { low = value, high = value } = {} } = inference.fit.estimates[name];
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

/** The one line on what the errors assume. Where that is not the textbook's least squares, it says why and offers that back. */
function assumptionsOf({ problem, inflation, degrees, dispersion }: CurveFit, options: CurveOptions): Note {
  const { noise, errorSources, rows } = problem;
  const code = 'errors';
  if (hasErrorBars(problem))
    return {
      code,
      message: `Errors come from the error bars${errorSources ? (rows.sigma ? ' in x and y' : ' in x, with y exact') : ''}.`,
    };
  const isChosen = !options.likelihood && !noise.isSquares && !findSeries(problem.summary, 'trials');
  const isWidened = !noise.isDispersed && degrees < Infinity && inflation === 1;
  const why = isChosen
    ? noise.isDispersed
      ? ', as the residuals show'
      : ', as these whole numbers behave like them'
    : '';
  const widening =
    inflation > 1
      ? ` They are ${brief(Math.sqrt(inflation), 2)} times wider, since neighbouring residuals are alike.`
      : isWidened
        ? ` They are ${brief(Math.sqrt(dispersion), 2)} times wider, since the rows vary more than that.`
        : '';
  const textbook =
    isChosen || noise.isSquares
      ? { label: 'Use plain least squares', options: { likelihood: 'gaussian' } }
      : { label: 'Use the textbook errors', options: { likelihood: noise.id } };
  return {
    code,
    message: `Errors assume ${noise.assumes}${why}.${widening}`,
    ...((isChosen || widening) && { fixes: [textbook] }),
  };
}

function description({ curve, shape, summary }: Problem, options: CurveOptions, derived: string[]): string {
  const nameOf = (role: string): string => seriesOf(summary, role).name;
  const factor = findSeries(summary, 'trials') ?? findSeries(summary, 'exposure');
  const formula = factor ? `${factor.name} × (${curve.text})` : curve.text;
  const lists = {
    Data: curve.data.map((name) => (name === 'x' && nameOf('x') !== 'x' ? `x (${nameOf('x')})` : name)),
    Parameters: shape.parameters,
    Derived: Object.entries(curve.preset?.derived ?? {}).flatMap(([name, text]) =>
      derived.includes(name) && !byName(options.derived).has(name) ? `${name} = ${text}` : [],
    ),
    Fixed: [...byName(options.fixed)].map(([name, value]) => `${name} = ${brief(value)}`),
  };
  const parts = Object.entries(lists).flatMap(([label, names]) => (names.length ? `${label}: ${listed(names)}.` : []));
  return [`${nameOf('y')} = ${formula}.`, ...parts].join(' ');
}
