import type { Settings } from '../../inference/settings';
import { bandOf } from '../../inference/surface';
import { lineMeans } from '../../likelihood/poisson-line';
import { seriesOf } from '../../numeric/summary';
import type { Plot, View } from '../../protocol/plot';
import type { FittedGroup } from '../model';
import { spaced } from '../plots/graph';
import { likelihoodPlots } from '../plots/likelihood';
import { devianceResiduals, fitPlot, observedCounts, residualPlot } from '../plots/regression';
import type { LineFit } from './fit';

export function poissonLinePlots(
  { summary, options: { level }, state }: FittedGroup<Settings, LineFit>,
  view: View,
): Plot[] {
  const { line, inference, heightAt } = state;
  const { min, max } = seriesOf(summary, 'x');
  const x = spaced([min, max], 25);
  const band = bandOf(inference, {
    x,
    heights: (theta) => x.map((at) => heightAt(at).value(theta)),
    gradients: (theta) => x.map((at) => heightAt(at).gradient?.(theta) ?? []),
    at: heightAt,
  });
  const centre = inference.posterior?.centre;
  const curve = {
    label: 'Fitted line',
    line: { x: [min, max], y: centre ? [min, max].map((at) => heightAt(at).value(centre)) : line.best },
    band: band && { x, ...band },
    level,
  };
  const residuals = devianceResiduals(seriesOf(summary, 'y').values, lineMeans(line.design, line.best));
  return [
    fitPlot(summary, 'Counts and fitted line', observedCounts(summary), curve),
    residualPlot(summary, 'Deviance residual', residuals),
    ...likelihoodPlots(inference, view).map((plot): Plot => (centre ? plot : { ...plot, size: 'full' })),
  ];
}
