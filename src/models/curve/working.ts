import { constant } from '../../formula/algebra';
import { substitute } from '../../formula/expression';
import type { Step } from '../../protocol/plot';
import { tex } from '../../report/tex';
import type { FittedGroup } from '../model';
import { derivedSteps, written } from '../working';
import type { CurveFit } from './fit';
import type { CurveOptions } from './options';

type Source = 'poisson' | 'sigma' | 'scatter';

export function curveWorking({ fit, state: { problem, inference } }: FittedGroup<CurveOptions, CurveFit>): Step[] {
  const { expression, parameters } = problem.curve;
  const source = !problem.noise.isSquares ? 'poisson' : problem.rows.sigma ? 'sigma' : 'scatter';
  const withNumbers = substitute(expression, (name) =>
    parameters.includes(name) ? constant(inference.estimates[name].value) : undefined,
  );
  return [
    { title: 'Formula', tex: tex`f = ${written(expression)}` },
    { title: 'Expected value of each point', tex: problem.rows.exposure ? tex`\mu_i = t_i f_i` : tex`\mu_i = f_i` },
    objectiveStep(source, fit.statistics),
    { title: 'Fitted curve', tex: tex`\hat f = ${written(withNumbers)}` },
    ...(inference.estimator.estimation.hasErrors ? errorSteps(source, fit.statistics) : []),
    ...derivedSteps(inference),
  ];
}

function objectiveStep(noise: Source, statistics: Record<string, number>): Step {
  const { objective, chiSquare, residualSumOfSquares } = statistics;
  const sums = {
    poisson: () => tex`\Lambda = \sum_i (\mu_i - y_i \ln \mu_i) = ${objective ?? NaN}`,
    sigma: () => tex`\chi^2 = \sum_i \Bigl(\frac{y_i - \mu_i}{\sigma_i}\Bigr)^2 = ${chiSquare}`,
    scatter: () => tex`\mathrm{RSS} = \sum_i (y_i - \mu_i)^2 = ${residualSumOfSquares}`,
  };
  return { title: 'What the fit makes smallest', tex: sums[noise]() };
}

function errorSteps(noise: Source, { residualSumOfSquares, degreesOfFreedom }: Record<string, number>): Step[] {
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
