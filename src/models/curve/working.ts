import { constant } from '../../formula/algebra';
import { substitute } from '../../formula/expression';
import type { Step } from '../../protocol/plot';
import { tex } from '../../report/tex';
import type { FittedGroup } from '../model';
import { derivedSteps, intervalStep, written } from '../working';
import type { CurveFit } from './fit';
import type { CurveOptions } from './options';
import { hasErrorBars } from './problem';

export function curveWorking({ fit, state }: FittedGroup<CurveOptions, CurveFit>): Step[] {
  const { problem, inference } = state;
  const { curve, origin, rows } = problem;
  const { hasErrors } = inference.estimator.estimation;
  const expression = origin && 'origin' in fit.statistics ? origin.expression : curve.expression;
  const withNumbers = substitute(expression, (name) =>
    curve.parameters.includes(name) ? constant(inference.fit.estimates[name].value) : undefined,
  );
  return [
    { title: 'Formula', tex: tex`f = ${written(expression)}` },
    { title: 'Expected value of each point', tex: rows.exposure ? tex`\mu_i = t_i f_i` : tex`\mu_i = f_i` },
    ...objectiveSteps(state, fit.statistics),
    { title: 'Fitted curve', tex: tex`\hat f = ${written(withNumbers)}` },
    ...(inference.posterior ? [intervalStep(inference)] : hasErrors ? errorSteps(state) : []),
    ...derivedSteps(inference),
  ];
}

function objectiveSteps({ problem, optimum, rows }: CurveFit, { chiSquare }: Record<string, number>): Step[] {
  const title = 'What the fit makes smallest';
  const inputs = problem.measuredShape ? tex` + \sum_j \Bigl(\frac{\theta_j - v_j}{\sigma_j}\Bigr)^2` : '';
  if (!hasErrorBars(problem)) {
    const own = {
      title,
      tex: tex`${problem.noise.isSquares ? tex`\mathrm{RSS}` : 'D'} = \sum_i ${problem.noise.tex.deviance} = ${optimum.value}`,
    };
    return inputs ? [own, { title: 'With the measured inputs', tex: tex`D/s^2 ${inputs}` }] : [own];
  }
  const parts = problem.summary.series.filter(({ errorOf = -1 }) => problem.summary.series[errorOf]?.role === 'y');
  const isPropagated =
    problem.errorSources ||
    parts.some(({ name }) => !problem.summary.series.some((each) => each.role === 'y' && each.name === name));
  const sigma = tex`\sigma_i^2 = \sum_c \Bigl(\sigma_c \frac{\partial (y - f)}{\partial c}\Bigr)^2, \quad \sigma_1 = ${rows.sigma?.[0] ?? NaN}`;
  const sources = `Each point's error, from the columns c that have errors; the first is on line ${problem.summary.lines[0]}`;
  return [
    ...(isPropagated ? [{ title: sources, tex: sigma }] : []),
    { title, tex: tex`\chi^2 = \sum_i \Bigl(\frac{y_i - \mu_i}{\sigma_i}\Bigr)^2 ${inputs} = ${chiSquare}` },
  ];
}

function errorSteps({ problem, dispersion, residualDegrees, degrees, inflation }: CurveFit): Step[] {
  const variance = hasErrorBars(problem) ? tex`\sigma_i^2` : problem.noise.tex.variance;
  const factor = degrees < Infinity ? (inflation > 1 ? tex`\tau s^2` : 's^2') : '';
  const covariance = problem.noise.isObserved
    ? tex`C = ${factor} H^{-1},\quad H_{jk} = \frac12 \frac{\partial^2 D}{\partial \theta_j\, \partial \theta_k}`
    : tex`C = ${factor} (J^\top J)^{-1},\quad J_{ij} = ${variance === '1' ? '' : tex`\frac{1}{\sqrt{${variance}}}`} \frac{\partial \mu_i}{\partial \theta_j}`;
  const squares = variance === '1' ? tex`\mathrm{RSS}` : tex`\sum_i (y_i - \mu_i)^2 / ${variance}`;
  const scatter = tex`s^2 = \frac{${squares}}{n - p} = \frac{${dispersion * residualDegrees}}{${residualDegrees}} = ${dispersion}`;
  const drift = 'Neighbouring residuals are alike: the variance of their slowest cosine components, over s²';
  return [
    ...(degrees < Infinity ? [{ title: 'Scatter about the curve', tex: scatter }] : []),
    ...(inflation > 1 ? [{ title: drift, tex: tex`\tau = ${inflation}, \quad \nu = ${degrees}` }] : []),
    { title: 'Covariance of the parameters', tex: covariance },
    { title: 'Errors', tex: tex`\mathrm{se}(\theta_j) = \sqrt{C_{jj}}` },
  ];
}
