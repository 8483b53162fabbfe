import { seriesOf, type Summary } from '../../numeric/summary';
import type { Range } from '../../protocol/declaration';
import type { Plot } from '../../protocol/plot';
import { devianceResiduals, fitPlot, observedCounts, residualPlot } from '../counts/plots';
import type { FittedGroup } from '../model';
import { contourPlot } from '../plots/contours';
import { spaced } from '../plots/curve';
import { dropAt, intervalOf, likelihoodOf, type Likelihood } from './likelihood';
import { dot, heightWeights, meansOf, slopeWeights, type Ends } from './line';

export function poissonLinePlots({ summary, options: { level } }: FittedGroup): Plot[] {
  const likelihood = likelihoodOf(summary);
  const { design, best } = likelihood;
  const { min, max } = seriesOf(summary, 'x');
  const x = spaced([min, max], 25);
  const intervals = x.map((at) => intervalOf(likelihood, heightWeights(design, at), level));
  const band = { x, low: intervals.map(([low]) => low), high: intervals.map(([, high]) => high) };
  const curve = { label: 'Fitted line', line: { x: [min, max], y: best }, band, level };
  const residuals = devianceResiduals(seriesOf(summary, 'y').values, meansOf(design, best));
  return [
    fitPlot(summary, 'Counts and fitted line', observedCounts(summary), curve),
    residualPlot(summary, 'Deviance residual', residuals),
    lineContours(likelihood, summary),
  ];
}

/** Far from x = 0, as with years, L(m, q) is a ridge too thin to draw, so q is taken at the first x instead. */
function lineContours(likelihood: Likelihood, summary: Summary): Plot {
  const { design, best } = likelihood;
  const { name, min, max } = seriesOf(summary, 'x');
  const pivot = Math.max(min, -max) > design.span ? min : 0;
  const axis = (title: string, weights: Ends): { title: string; domain: Range; best: number } => ({
    title,
    domain: intervalOf(likelihood, weights, 0.998),
    best: dot(weights, best),
  });
  const x = axis('Slope m', slopeWeights(design));
  const y = axis(pivot === 0 ? 'Intercept q' : `Height q at ${name} = ${pivot}`, heightWeights(design, pivot));
  // Taken from the best line, so that rounding cannot push an end of exactly zero below it.
  const endAt = (end: 0 | 1, m: number, q: number): number =>
    best[end] + (m - x.best) * ([min, max][end] - pivot) + (q - y.best);
  const plot = contourPlot({
    title: 'Likelihood L(m, q)',
    x,
    y,
    logHeight: (m, q) => -dropAt(likelihood, [endAt(0, m, q), endAt(1, m, q)]),
  });
  const caption = `The intercept at ${name} = 0 lies far from the data, so the line's height is shown instead.`;
  return { ...plot, size: 'full', caption: pivot === 0 ? undefined : caption };
}
