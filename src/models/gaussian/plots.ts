import { centralRange, densityOf, type Distribution } from '../../distributions/family';
import { normal } from '../../distributions/normal';
import { studentT } from '../../distributions/student-t';
import { inverseGamma } from '../../distributions/inverse-gamma';
import { seriesOf } from '../../numeric/summary';
import type { Range } from '../../protocol/declaration';
import type { Mark, Plot, View } from '../../protocol/plot';
import { percent } from '../../report/round';
import type { FittedGroup } from '../model';
import { contourPlot } from '../plots/contours';
import { areaUnder, axisOf, spaced, traced } from '../plots/graph';
import { estimatesPlot, MOST_GROUPS_OVERLAID } from '../plots/groups';
import { histogramPlot } from '../plots/histogram';
import { qqPlot } from '../plots/qq';
import { runOrderPlot } from '../plots/run-order';
import { gaussianLogLikelihood, squaresAbout, type GaussianOptions } from './fit';

type Group = FittedGroup<GaussianOptions>;

export function gaussianPlots(group: Group, view: View): Plot[] {
  const { summary } = group;
  const { distribution, m, v } = fittedNormal(group);
  const hasValues = summary.lines.length > 0;
  if (v === 0) return hasValues ? [histogramPlot(summary, view, 'Histogram')] : [];

  const x = seriesOf(summary, 'x');
  const contours = contourPlot({
    title: 'Likelihood L(m, v)',
    ...meanVarianceWindow({ n: x.n, mean: x.mean, variance: squaresAbout(x, x.mean) / x.n || v }, m, v),
    logHeight: (mean, variance) => gaussianLogLikelihood(x, mean, variance),
  });
  if (!hasValues) return [contours];
  const overlay = {
    label: 'Fitted Gaussian',
    density: densityOf(distribution),
    range: centralRange(distribution, 0.99),
  };
  return [
    histogramPlot(summary, view, 'Histogram and fitted density', [overlay]),
    contours,
    qqPlot(summary, distribution.quantile, 'Gaussian'),
    runOrderPlot(summary, view, m),
  ];
}

export function gaussianGroupPlots(groups: Group[]): Plot[] {
  const x = seriesOf(groups[0].summary, 'x');
  const spread = groups.filter((group) => fittedNormal(group).v > 0);
  const drawn = spread.slice(0, MOST_GROUPS_OVERLAID);
  const marks = drawn.flatMap((group, tone): Mark[] => {
    const { distribution, m } = fittedNormal(group);
    const { low = m, high = m } = group.fit.estimates.mean?.interval ?? {};
    return [
      { ...areaUnder(densityOf(distribution), [low, high]), tone },
      {
        type: 'line',
        label: group.fit.group,
        tone,
        ...traced(densityOf(distribution), spaced(centralRange(distribution, 0.9995))),
      },
      { type: 'points', tone, x: [m], y: [densityOf(distribution)(m)] },
    ];
  });
  const cut = drawn.length < spread.length ? ` Shows the first ${drawn.length} groups.` : '';
  const caption = `A dot marks each mean, and the shading its ${percent(groups[0].options.level)} interval.${cut}`;
  const title = 'Fitted densities by group';
  const densities: Plot = {
    id: 'densities',
    title,
    caption,
    size: 'full',
    x: axisOf(x),
    y: { title: 'Density' },
    marks,
  };
  const name = groups[0].options.knownMean === undefined ? 'mean' : 'variance';
  return [...(drawn.length > 0 ? [densities] : []), estimatesPlot(groups, name)];
}

/** Axes for (m, v) that hold the outermost contour around a peak of weight n, and a marked point. */
export function meanVarianceWindow(
  { n, mean, variance }: { n: number; mean: number; variance: number },
  m: number,
  v: number,
  meanWeight: number = n,
): Record<'x' | 'y', { title: string; domain: Range; best: number }> {
  const [mLow, mHigh] = centralRange(studentT.at([mean, Math.sqrt(variance / meanWeight), n + 1]), 0.99);
  const [vLow, vHigh] = centralRange(inverseGamma(n / 2 + 1, ((n + 2) * variance) / 2), 0.996);
  const margin = (mHigh - mLow) / 20;
  return {
    x: { title: 'Mean m', domain: [Math.min(mLow, m - margin), Math.max(mHigh, m + margin)], best: m },
    y: { title: 'Variance v', domain: [Math.min(vLow, v), Math.max(vHigh, v)], best: v },
  };
}

function fittedNormal({ fit, options }: Group): { distribution: Distribution; m: number; v: number } {
  const m = options.knownMean ?? fit.estimates.mean.value;
  const v = options.knownVariance ?? fit.estimates.variance.value;
  return { distribution: normal.at([m, Math.sqrt(v)]), m, v };
}
