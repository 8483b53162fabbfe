import type { Settings } from '../../inference/settings';
import { findSeries, seriesOf } from '../../numeric/summary';
import type { Step } from '../../protocol/plot';
import type { FittedGroup } from '../model';
import { tex } from '../../report/tex';
import { derivedSteps, intervalStep } from '../working';
import type { LineFit } from './fit';

export function poissonLineWorking({ summary, fit, state }: FittedGroup<Settings, LineFit>): Step[] {
  const { quantities, estimator } = state.inference;
  const [slope, intercept] = ['slope', 'intercept'].map(
    (name) => quantities.get(name)?.value(estimator.estimation.optimum.theta) ?? NaN,
  );
  const { objective, logProbability, logProbabilityStirling, deviance } = fit.statistics;
  const mean = findSeries(summary, 'exposure') ? 't_j (m x_j + q)' : 'm x_j + q';
  const stirling = (value: number): Step => ({
    title: "The same with Stirling's formula",
    tex: tex`\begin{aligned} \ln P &\approx -\Lambda + \sum_j \bigl(y_j - y_j \ln y_j - \tfrac12 \ln 2\pi y_j\bigr) \\ &= ${value} \end{aligned}`,
  });
  return [
    { title: 'Model', tex: tex`P(y_j) = \frac{\mu_j^{y_j} e^{-\mu_j}}{y_j!}, \quad \mu_j = ${mean} \ge 0` },
    { title: 'Objective to minimise', tex: tex`\Lambda(m, q) = \sum_j (\mu_j - y_j \ln \mu_j)` },
    {
      title: 'Its minimum',
      tex: tex`\begin{gathered} \hat m = ${slope}, \quad \hat q = ${intercept} \\ \Lambda = ${objective}, \quad \sum_j \mu_j = \sum_j y_j = ${seriesOf(summary, 'y').sum} \end{gathered}`,
    },
    {
      title: 'Probability of the data',
      tex: tex`\begin{aligned} \ln P &= -\Lambda - \sum_j \ln \Gamma(y_j + 1) \\ &= ${-objective} - ${-objective - logProbability} = ${logProbability} \end{aligned}`,
    },
    ...(logProbabilityStirling === undefined ? [] : [stirling(logProbabilityStirling)]),
    intervalStep(state.inference),
    { title: 'Deviance', tex: tex`D = 2\sum_j \Bigl(y_j \ln\frac{y_j}{\mu_j} - y_j + \mu_j\Bigr) = ${deviance}` },
    ...derivedSteps(state.inference),
  ];
}
