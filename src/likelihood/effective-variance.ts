import { add, call, constant, divide, multiply, power, subtract, variable } from '../formula/algebra';
import { tabulate, type Frame } from '../formula/compile';
import { derivative } from '../formula/derivative';
import type { Expression } from '../formula/expression';
import { gaussianNoise } from './noise/gaussian';
import { meanFunctionOf, regressionTerm, type MeanFunction } from './regression';
import type { Rows } from './rows';
import type { Term } from './term';

/** One independent error, as the change that one standard deviation of it makes to y and to the formula's columns. */
export interface ErrorSource {
  y?: Float64Array;
  columns: Map<string, Float64Array>;
}

/**
 * χ² = Σ r² / Σ_c (σ_c ∂r/∂c)² with r = y − f(x), the effective variance of Orear (1982). The denominator is part of
 * each residual, so it moves with the parameters.
 */
export function effectiveVarianceTerm(mean: MeanFunction, rows: Rows, sources: ErrorSource[]): Term {
  const { residual, sigma, frame } = symbolic(mean, rows, sources);
  const pulls = meanFunctionOf(divide(residual, sigma), mean.parameters);
  return regressionTerm(pulls, { frame, y: new Float64Array(frame.rows) }, gaussianNoise);
}

/** Each row's error along y, with what the errors of x add to it. */
export function effectiveErrors(mean: MeanFunction, rows: Rows, sources: ErrorSource[], theta: number[]): Float64Array {
  const { sigma, frame } = symbolic(mean, rows, sources);
  return tabulate([sigma], mean.parameters, frame, theta)[0];
}

function symbolic(
  { expression }: MeanFunction,
  rows: Rows,
  sources: ErrorSource[],
): { residual: Expression; sigma: Expression; frame: Frame } {
  const columns = new Map(rows.frame.columns);
  // No formula can have a name with a line break in it.
  const column = (values: Float64Array): Expression =>
    variable([...columns.set(`\n${columns.size}`, values).keys()].at(-1) ?? '');
  const mean = rows.exposure ? multiply(column(rows.exposure), expression) : expression;
  const changes = sources.map((source) =>
    [...source.columns].reduce(
      (change, [name, errors]) => subtract(change, multiply(derivative(mean, name), column(errors))),
      source.y ? column(source.y) : constant(0),
    ),
  );
  const sigma = call('sqrt', changes.map((change) => power(change, constant(2))).reduce(add));
  return { residual: subtract(mean, column(rows.y)), sigma, frame: { rows: rows.frame.rows, columns } };
}
