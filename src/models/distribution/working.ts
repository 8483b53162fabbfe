import { allowedDrop } from '../../numeric/profile';
import type { Step } from '../../protocol/plot';
import type { FittedGroup } from '../model';
import { tex } from '../tex';
import { familyOf, parametersOf } from './families';
import type { DistributionOptions } from './fit';
import { labelOf } from './quantities';

export function distributionWorking({ options, fit }: FittedGroup<DistributionOptions>): Step[] {
  const { id, parameters, formula } = familyOf(fit.family);
  const { logLikelihood, aic, akaikeWeight } = fit.statistics;
  const { probabilityAbove, percentile } = fit.estimates;
  const best = parametersOf(fit).map((value, i) => tex`\hat{${parameters[i].symbol}} = ${value}`);
  const steps: Step[] = [
    { title: `${labelOf(id)} distribution`, tex: formula },
    {
      title: 'Maximum of the likelihood',
      tex: tex`\begin{gathered} ${best.join(',\\quad ')} \\ \ln \hat L = \sum_i \ln f(x_i) = ${logLikelihood} \end{gathered}`,
    },
    {
      title: 'Interval for each parameter',
      tex: tex`\max_{\text{others}} \ln L \ge \ln \hat L - ${allowedDrop(options.level)}`,
    },
    {
      title: "Akaike's criterion",
      tex: tex`\mathrm{AIC} = 2 \cdot ${parameters.length} - 2 \cdot ${logLikelihood} = ${aic}`,
    },
  ];
  if (akaikeWeight !== undefined) {
    const weight = tex`w = \frac{e^{-\mathrm{AIC}/2}}{\sum_j e^{-\mathrm{AIC}_j/2}} = ${akaikeWeight}`;
    steps.push({ title: 'Akaike weight', tex: weight });
  }
  if (probabilityAbove && options.above !== undefined) {
    const probability = tex`P(X > ${options.above}) = 1 - F(${options.above}) = ${probabilityAbove.value}`;
    steps.push({ title: 'Probability above the threshold', tex: probability });
  }
  if (percentile && options.percentile !== undefined) {
    steps.push({ title: 'Percentile', tex: tex`F^{-1}(${options.percentile / 100}) = ${percentile.value}` });
  }
  return steps;
}
