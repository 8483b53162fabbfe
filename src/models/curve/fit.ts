import { range } from 'd3-array';
import type { Summary } from '../../numeric/summary';
import { isRefusal, type Estimate, type Fit, type Note, type Refusal } from '../../protocol/result';
import { adviceOn } from './advice';
import { covarianceBetween } from './covariance';
import { derivedEstimate, derivedFormulas } from './derived';
import { errorsOf } from './errors';
import { goodnessOf } from './goodness';
import { intervalOf, type Solved } from './intervals';
import { objectiveOf } from './objective';
import { FEW_ROWS, solve } from './optimum';
import { byName, type CurveOptions } from './options';
import { isLinearLeastSquares, problemOf } from './problem';
import { obstacleTo, undefinedFormula } from './refusals';
import { remarksOn } from './remarks';
import { standIn } from './stand-in';
import { isOpen, verdictOf } from './verdict';

export function fitCurve(summary: Summary, options: CurveOptions, onProgress?: (done: number) => void): Fit | Refusal {
  const problem = problemOf(summary, options);
  if (isRefusal(problem)) return problem;
  const obstacle = obstacleTo(problem, options);
  if (obstacle) return obstacle;

  const objective = objectiveOf(problem);
  const optimum = solve(problem, objective, byName(options.start));
  if (optimum.value === Infinity) return undefinedFormula(problem, optimum.theta);
  const { curve, shape } = problem;
  const { parameters } = shape;
  const valueOf = (name: string): number => byName(options.fixed).get(name) ?? optimum.theta[parameters.indexOf(name)];
  const formulas = derivedFormulas(problem, options, valueOf);
  if (isRefusal(formulas)) return formulas;

  const solved = { problem, objective, optimum, errors: errorsOf(problem, optimum, options.level) };
  const traced = (!isLinearLeastSquares(problem) && standIn(solved, FEW_ROWS, 0.01)) || solved;
  const free = parameters.map((_, j) => {
    onProgress?.((j + 1) / (parameters.length + 1));
    return estimateOf(traced, j, options.level);
  });
  const own = curve.parameters.map((name): Named => [name, free[parameters.indexOf(name)] ?? { value: valueOf(name) }]);
  const derived = [...formulas].map(([name, formula]): Named => [
    name,
    derivedEstimate(formula, problem, options, free, solved.errors),
  ]);
  const { statistics, notes } = goodnessOf(solved);
  const poorFit = notes.find(({ code }) => code === 'poor-fit');
  return {
    n: problem.summary.n,
    estimates: Object.fromEntries([...own, ...derived.filter(([, { value }]) => Number.isFinite(value))]),
    statistics,
    ...matricesOf(solved, free),
    notes: [
      verdictOf(solved, free, poorFit),
      ...notes.filter((note) => note !== poorFit),
      ...remarksOn(problem, options, summary),
      ...adviceOn(solved, free, { ...curve.preset?.derived?.(valueOf), ...options.derived }),
      ...derived.filter(([, { value }]) => !Number.isFinite(value)).map(([name]) => undefinedQuantity(name)),
    ],
  };
}

type Named = [name: string, estimate: Estimate];

function estimateOf(solved: Solved, j: number, level: number): Estimate {
  const { optimum, errors } = solved;
  const value = optimum.theta[j];
  if (!optimum.converged || !Number.isFinite(errors.unit) || errors.tangled.includes(j)) return { value };
  const interval = intervalOf(solved, j, level);
  if (!errors.scaled || errors.pinned.includes(j) || isOpen({ value, interval })) return { value, interval };
  return { value, se: Math.hypot(...errors.scaled[j]), interval };
}

/** Among the parameters that have errors. */
function matricesOf({ problem, errors }: Solved, estimates: Estimate[]): Pick<Fit, 'matrices' | 'matrixNames'> {
  const { scaled } = errors;
  const shown = range(estimates.length).filter((j) => estimates[j].se);
  if (!scaled || shown.length < 2) return {};
  const covariance = shown.map((j) => shown.map((k) => covarianceBetween(scaled, j, k)));
  const directions = scaled.map((row) => row.map((value) => value / Math.hypot(...row)));
  const correlation = shown.map((j) => shown.map((k) => (j === k ? 1 : covarianceBetween(directions, j, k))));
  return { matrices: { correlation, covariance }, matrixNames: shown.map((j) => problem.shape.parameters[j]) };
}

function undefinedQuantity(name: string): Note {
  return { code: 'derived', message: `${name} is left out: its formula is not defined at the fitted values.` };
}
