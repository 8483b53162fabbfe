import { seriesOf } from '../../numeric/summary';
import type { Step } from '../../protocol/plot';
import type { FittedGroup } from '../model';
import { tex } from '../../report/tex';
import { serialityOf } from '../series';
import { derivedSteps } from '../working';
import { meanEstimate, squaresAbout, type GaussianOptions, type GaussianState } from './fit';

export function gaussianWorking({ summary, options, state }: FittedGroup<GaussianOptions, GaussianState>): Step[] {
  const x = seriesOf(summary, 'x');
  const { n } = x;
  const { used } = serialityOf(summary, options);
  const { knownMean, knownVariance } = options;
  const squares = squaresAbout(x, knownMean ?? x.mean);
  const centre = knownMean === undefined ? tex`\bar x` : 'm_0';
  const steps: Step[] = [
    { title: 'Likelihood', tex: tex`L(m, v) = (2\pi v)^{-n/2} \exp\Bigl(-\frac{1}{2v}\sum_i (x_i - m)^2\Bigr)` },
  ];
  if (knownMean === undefined) {
    steps.push({
      title: 'Mean',
      tex: tex`\hat m = \bar x = \frac{1}{n}\sum_i x_i = \frac{${x.sum}}{${n}} = ${x.mean}`,
    });
  }
  if (knownVariance === undefined) {
    const formula = tex`\hat v = \frac{1}{n}\sum_i (x_i - ${centre})^2 = \frac{${squares}}{${n}} = ${squares / n}`;
    steps.push({ title: 'Variance', tex: formula });
  }
  if (n > 1 && knownMean === undefined) {
    const formula = tex`s^2 = \frac{\sum_i (x_i - \bar x)^2}{n - 1} = \frac{${x.squares}}{${n - 1}} = ${x.squares / (n - 1)}`;
    steps.push({ title: 'Variance, n − 1 form', tex: formula });
  }
  const { se, interval, degreesOfFreedom } = meanEstimate(x, options, used);
  if (knownMean === undefined && se !== undefined && interval?.high !== undefined) {
    const [symbol, variance] = knownVariance === undefined ? ['s^2', x.squares / (n - 1)] : ['v', knownVariance];
    const [tau, inflation] = used ? [tex`\tau `, tex`${used.inflation} \cdot `] : ['', ''];
    const pivot = degreesOfFreedom === Infinity ? 'z' : tex`t_${degreesOfFreedom ?? NaN}`;
    if (used)
      steps.push({
        title: `Drift: the variance of the ${used.degrees} slowest cosine components, over s²`,
        tex: tex`\tau = ${used.inflation}`,
      });
    steps.push(
      {
        title: 'Error of the mean',
        tex: tex`\mathrm{se} = \sqrt{${tau}${symbol}/n} = \sqrt{${inflation}${variance}/${n}} = ${se}`,
      },
      {
        title: 'Interval for the mean',
        tex: tex`\bar x \pm ${pivot}\,\mathrm{se} = ${x.mean} \pm ${(interval.high - x.mean) / se} \cdot ${se}`,
      },
    );
  }
  return [...steps, ...(state ? derivedSteps(state) : [])];
}
