import { constant } from '../../formula/algebra';
import { substitute, type Expression } from '../../formula/expression';
import { typeset, typesetName } from '../../formula/typeset';
import type { Step } from '../../protocol/plot';
import { isRefusal } from '../../protocol/result';
import type { FittedGroup } from '../model';
import { tex, texNumber } from '../tex';
import { derivedFormulas } from './derived';
import { byName, type CurveOptions } from './options';
import type { Problem } from './problem';
import { recallProblem } from './recall';

export function curveWorking(fitted: FittedGroup<CurveOptions>): Step[] {
  const problem = recallProblem(fitted);
  const { expression, parameters } = problem.curve;
  const estimates = byName(fitted.fit.estimates);
  const valueOf = (name: string): number => estimates.get(name)?.value ?? NaN;
  const withNumbers = substitute(expression, (name) =>
    parameters.includes(name) ? constant(valueOf(name)) : undefined,
  );
  const steps: Step[] = [
    { title: 'Formula', tex: tex`f = ${written(expression)}` },
    { title: 'Expected value of each point', tex: problem.exposure ? tex`\mu_i = t_i f_i` : tex`\mu_i = f_i` },
    objectiveStep(problem, fitted.fit.statistics),
    { title: 'Fitted curve', tex: tex`\hat f = ${written(withNumbers)}` },
  ];
  const hasErrors = [...estimates.values()].some(({ se }) => se !== undefined);
  if (hasErrors) steps.push(...errorSteps(problem, fitted.fit.statistics));

  const formulas = derivedFormulas(problem, fitted.options, valueOf);
  for (const [name, formula] of isRefusal(formulas) ? [] : formulas) {
    const { value = NaN, se } = estimates.get(name) ?? {};
    const result = se === undefined ? texNumber(value) : tex`${value} \pm ${se}`;
    steps.push({ title: `Derived: ${name}`, tex: tex`${typesetName(name)} = ${written(formula)} = ${result}` });
  }
  if (hasErrors && !isRefusal(formulas) && formulas.size > 0) {
    steps.push({ title: 'Error of a derived quantity', tex: tex`\mathrm{se}(g) = \sqrt{\nabla g^\top C\, \nabla g}` });
  }
  return steps;
}

function written(expression: Expression): string {
  return typeset(expression, { name: typesetName, number: texNumber });
}

function objectiveStep({ noise }: Problem, statistics: Record<string, number>): Step {
  const { objective, chiSquare, residualSumOfSquares } = statistics;
  const sums = {
    poisson: () => tex`\Lambda = \sum_i (\mu_i - y_i \ln \mu_i) = ${objective ?? NaN}`,
    sigma: () => tex`\chi^2 = \sum_i \Bigl(\frac{y_i - \mu_i}{\sigma_i}\Bigr)^2 = ${chiSquare}`,
    scatter: () => tex`\mathrm{RSS} = \sum_i (y_i - \mu_i)^2 = ${residualSumOfSquares}`,
  };
  return { title: 'What the fit makes smallest', tex: sums[noise]() };
}

function errorSteps({ noise }: Problem, { residualSumOfSquares, degreesOfFreedom }: Record<string, number>): Step[] {
  const jacobian = tex`J_{ij} = \frac{\partial \mu_i}{\partial \theta_j}`;
  const covariance = {
    poisson: tex`(C^{-1})_{jk} = \frac{\partial^2 \Lambda}{\partial \theta_j\, \partial \theta_k}`,
    sigma: tex`C = (J^\top W J)^{-1},\quad ${jacobian},\quad W_{ii} = \frac{1}{\sigma_i^2}`,
    scatter: tex`C = s^2 (J^\top J)^{-1},\quad ${jacobian}`,
  };
  const steps = [
    { title: 'Covariance of the parameters', tex: covariance[noise] },
    { title: 'Errors', tex: tex`\mathrm{se}(\theta_j) = \sqrt{C_{jj}}` },
  ];
  if (noise !== 'scatter') return steps;
  const variance = residualSumOfSquares / degreesOfFreedom;
  const scatter = tex`s^2 = \frac{\mathrm{RSS}}{n - p} = \frac{${residualSumOfSquares}}{${degreesOfFreedom}} = ${variance}`;
  return [{ title: 'Scatter about the curve', tex: scatter }, ...steps];
}
