import { contains } from '../../formula/expression';
import { findSeries, seriesOf, type Series, type Summary } from '../../numeric/summary';
import type { Note } from '../../protocol/result';
import { grouped, listed } from '../../protocol/words';
import { byName, type CurveOptions } from './options';
import type { Problem } from './problem';
import { brief } from './wording';

/** What was fitted and how, then whatever the user may not have meant. */
export function remarksOn(problem: Problem, options: CurveOptions, whole: Summary): Note[] {
  const { curve, summary, noise } = problem;
  const notes: Note[] = [{ code: 'model', message: description(problem, options) }];
  if (summary.n < whole.n) {
    const [kept, all] = [summary.n, whole.n].map((n) => grouped(n));
    notes.push({ code: 'range', message: `The range keeps ${kept} of the ${all} rows.` });
  }
  if (options.likelihood === undefined && looksLikeCounts(whole)) {
    notes.push({
      code: 'counts',
      message: `${seriesOf(summary, 'y').name} holds only whole numbers. If they are counts, the Poisson likelihood weighs them better.`,
      fixes: [{ label: 'Use the Poisson likelihood', options: { likelihood: 'poisson' } }],
    });
  }
  if (noise === 'poisson' && findSeries(summary, 'error')) {
    notes.push({ code: 'sigma-unused', message: 'The error bars are not used: Poisson counts set their own errors.' });
  }
  const hasPowerOfE = contains(curve.expression, (node) => {
    return node.kind === '^' && node.left.kind === 'name' && node.left.name === 'e';
  });
  if (hasPowerOfE && problem.shape.parameters.includes('e')) {
    const message = 'Here e is a parameter, not 2.718… For the exponential function, write exp(…).';
    notes.push({ code: 'e', message, warning: true });
  }
  return notes;
}

/** Whole numbers from zero up, not all zero, and with no error bars of their own. */
export function looksLikeCounts(summary: Summary): boolean {
  const y = seriesOf(summary, 'y');
  return !findSeries(summary, 'error') && y.max > 0 && firstNonCount(y) < 0;
}

export function firstNonCount({ values }: Series): number {
  return values.findIndex((value) => value < 0 || !Number.isInteger(value));
}

function description({ curve, shape, summary, noise }: Problem, options: CurveOptions): string {
  const nameOf = (role: string): string => seriesOf(summary, role).name;
  const formula = findSeries(summary, 'exposure') ? `${nameOf('exposure')} × (${curve.text})` : curve.text;
  const method = {
    poisson: () => 'Poisson likelihood',
    sigma: () => `Gaussian likelihood with the error bars in ${nameOf('error')}`,
    scatter: () => 'Gaussian likelihood (least squares), with errors from the scatter',
  }[noise]();
  const lists = {
    Data: curve.data.map((name) => (name === 'x' && nameOf('x') !== 'x' ? `x (${nameOf('x')})` : name)),
    Parameters: shape.parameters,
    Fixed: [...byName(options.fixed)].map(([name, value]) => `${name} = ${brief(value)}`),
  };
  const parts = Object.entries(lists).flatMap(([label, names]) => (names.length ? `${label}: ${listed(names)}.` : []));
  return [`${nameOf('y')} = ${formula}, by ${method}.`, ...parts].join(' ');
}
