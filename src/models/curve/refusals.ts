import { seriesOf } from '../../numeric/summary';
import { refuse, type Refusal } from '../../protocol/result';
import { byName, type CurveOptions } from './options';
import { meansAt, type Problem } from './problem';
import { firstNonCount } from './remarks';
import { brief } from './wording';

/** Why the fit cannot even be tried, if it cannot. */
export function obstacleTo(problem: Problem, options: CurveOptions): Refusal | undefined {
  const { summary, shape, noise } = problem;
  const needed = shape.parameters.length;
  if (summary.n < needed) {
    const held = `${options.range ? 'the range holds' : 'the data has'} only ${summary.n}`;
    return refuse('too-few', `Fitting ${needed} parameters takes at least ${needed} points, and ${held}.`);
  }
  const { min, max } = seriesOf(summary, 'y');
  const size = Math.max(-min, max);
  if (!problem.sigma && size > 0 && size < 1e-130) {
    return refuse('underflow', 'The values of y are too small to square. Use smaller units.');
  }
  for (const [name, value] of byName(options.fixed)) {
    const [low, high] = byName(options.bounds).get(name) ?? [value, value];
    if (value < low || value > high)
      return refuse('option', `${name} is fixed at ${brief(value)}, outside its bounds.`);
  }
  return noise === 'poisson' ? notCounts(problem) : undefined;
}

/** For a formula whose likelihood was not finite anywhere, `theta` being one of the places tried. */
export function undefinedFormula(problem: Problem, theta: number[]): Refusal {
  const { y, summary, noise } = problem;
  const means = meansAt(problem)(theta);
  const advice =
    theta.length > 0 ? 'Check the formula, narrow the range, or give starting values.' : 'Check the formula.';
  const tried = theta.length > 0 ? ', and no values of the parameters were found that suit every row' : '';
  const undefinedRow = means.findIndex((mean) => !Number.isFinite(mean));
  const row =
    undefinedRow >= 0 || noise !== 'poisson' ? undefinedRow : means.findIndex((mean, i) => mean === 0 && y[i] > 0);
  if (row < 0) return refuse('overflow', 'The numbers in this fit are too large to work with. Use larger units.');
  const line = summary.lines[row];
  const fault =
    row === undefinedRow
      ? `has no finite value on line ${line} (a division by zero, perhaps, or the logarithm or root of a negative number)`
      : `expects no counts on line ${line}, where ${y[row]} were seen`;
  return refuse('undefined-formula', `The formula ${fault}${tried}. ${advice}`, { line });
}

function notCounts({ summary }: Problem): Refusal | undefined {
  const y = seriesOf(summary, 'y');
  const row = firstNonCount(y);
  if (row < 0) return y.max > 0 ? undefined : refuse('no-counts', 'Every count is zero, so there is no curve to fit.');
  const line = summary.lines[row];
  const message = `The Poisson likelihood needs whole numbers from 0 up, but line ${line} has “${y.values[row]}” in ${y.name}.`;
  return refuse('not-counts', message, {
    line,
    fixes: [{ label: 'Use the Gaussian likelihood', options: { likelihood: 'gaussian' } }],
  });
}
