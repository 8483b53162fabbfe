import { randomPoisson } from 'd3-random';
import { estimationOf, plainParameter, type Estimation } from '../../inference/estimation';
import { infer, type Inference } from '../../inference/infer';
import { byName, type Settings } from '../../inference/settings';
import { SAMPLED, verdictOf } from '../../inference/verdict';
import { optimumAt } from '../../inference/optimum';
import type { Quantity } from '../../inference/quantity';
import {
  bestLine,
  heightWeights,
  lineMeans,
  PoissonLine,
  slopeWeights,
  type Ends,
} from '../../likelihood/poisson-line';
import type { Term } from '../../likelihood/term';
import { findSeries, seriesOf, summaryOfColumns, type Series, type Summary } from '../../numeric/summary';
import { diagonalMatrix, dot } from '../../numeric/vector';
import type { Range } from '../../protocol/declaration';
import { isRefusal, refuse, type Note, type Refusal } from '../../protocol/result';
import { countStatistics } from '../counts/deviance';
import { countFitTest } from '../counts/fit-test';
import type { FittedGroup, StatefulFit } from '../model';
import { spaced } from '../plots/graph';
import type { Experiment } from '../simulation';

export interface LineFit {
  line: PoissonLine;
  inference: Inference;
  heightAt: (x: number) => Quantity;
}

/** y ~ Poisson(μ) with μ = t·(m·x + q) ≥ 0 at every point. */
export function fitPoissonLine(
  summary: Summary,
  options: Settings & { isRepeat?: boolean },
): StatefulFit<LineFit> | Refusal {
  const x = seriesOf(summary, 'x');
  if (x.min === x.max) {
    const found = summary.n === 1 ? 'there is only one row' : `every value of ${x.name} is ${x.min}`;
    return refuse('one-x', `A line needs at least two different values of x, but ${found}.`);
  }
  const line = new PoissonLine(summary);
  const { design, best, total } = line;
  // Far from x = 0, as with years, slope and intercept make a ridge too thin to draw, so the height is taken at the first x.
  const pivot = Math.max(x.min, -x.max) > design.span ? x.min : 0;
  const heightAt = (at: number): Quantity => ({
    value: ([slope, height]) => height + slope * (at - pivot),
    gradient: (theta) => theta.map((_, j) => [at - pivot, 1][j] ?? 0),
    uses: [0, 1],
    ...exactProfile(line, heightWeights(design, at)),
  });
  const estimation = { ...estimateLine(line, x, pivot), isProper: true };
  const slope: Quantity = {
    value: ([value]) => value,
    gradient: (theta) => theta.map((_, j) => Number(j === 0)),
    uses: [0],
    ...exactProfile(line, slopeWeights(design)),
  };
  const quantities = byName({ slope, intercept: heightAt(0) });
  const inference = infer(estimation, { names: ['slope', 'intercept'], quantities: () => quantities }, options);
  if (isRefusal(inference)) return inference;

  if (options.isRepeat) return { n: summary.n, ...inference.fit, notes: [] };

  const counts = seriesOf(summary, 'y').values;
  const means = lineMeans(design, best);
  let refitted: Float64Array | undefined;
  const { pValue, notes } = countFitTest({
    counts,
    means,
    parameters: summary.n > 2 && best.includes(0) ? 1 : 2,
    fitsTotal: true,
    refit: (drawn) => (refitted = lineMeans(design, bestLine(design, drawn, total), refitted)),
  });
  const correlation = inference.fit.matrices?.correlation[0][1];
  return {
    n: summary.n,
    ...inference.fit,
    matrices: undefined,
    matrixNames: undefined,
    statistics: {
      ...(pValue !== undefined && { pValue }),
      ...countStatistics(counts, means),
      degreesOfFreedom: summary.n - 2,
      ...(correlation !== undefined && { correlation }),
      ...inference.fit.statistics,
    },
    notes: [
      ...(inference.posterior
        ? [verdictOf(inference.doubts(), SAMPLED)]
        : estimation.hasErrors
          ? []
          : [noteOnPeak(line, x)]),
      {
        code: 'errors',
        message: 'Errors assume independent Poisson counts.',
        ...(notes.some(({ warning }) => warning) && {
          fixes: [{ label: 'Take the errors from the scatter', model: 'curve' }],
        }),
      },
      ...notes,
      ...inference.notes,
      ...notesOnStirling(summary),
    ],
    state: { line, inference, heightAt },
  };
}

/** Counts at n even steps over the data's range, each with the average exposure. The repeats need no fit test. */
export function lineExperiment({ summary, fit: { estimates } }: Pick<FittedGroup, 'summary' | 'fit'>): Experiment {
  const [{ min, max }, exposure] = [seriesOf(summary, 'x'), findSeries(summary, 'exposure')?.mean ?? 1];
  const [slope, intercept] = [estimates.slope.value, estimates.intercept.value];
  const draw = (n: number, random: () => number): Summary => {
    const poisson = randomPoisson.source(random);
    const x = Float64Array.from(spaced([min, max], n));
    const y = x.map((at) => poisson(exposure * Math.max(slope * at + intercept, 0))());
    return summaryOfColumns({ x, y, exposure: x.map(() => exposure) });
  };
  return { truth: { slope, intercept }, draw, options: { isRepeat: true } };
}

/** In the slope and the height at `pivot`. The optimum is exact, and so is the profile of every linear function of the line. */
function estimateLine(line: PoissonLine, { name, min, max, n }: Series, pivot: number): Estimation {
  const { design, best, total, events } = line;
  const weights = [slopeWeights(design), heightWeights(design, pivot)];
  const theta = weights.map((each) => dot(each, best));
  // Taken from the best line, so that rounding cannot push an end of exactly zero below it.
  const endsAt = ([slope, height]: number[]): Ends =>
    [min, max].map((at, end) => best[end] + (slope - theta[0]) * (at - pivot) + (height - theta[1])) as Ends;
  const roughErrors = weights.map((each) => (Math.hypot(...each) * Math.sqrt(total + 1)) / Math.min(...design.totals));
  const term: Term = {
    parameters: ['slope', 'intercept'],
    count: n,
    cost: events.values.length,
    value: (at) => line.riseAt(endsAt(at)),
    roughErrors: () => roughErrors,
  };
  const labels = ['Slope m', pivot === 0 ? 'Intercept q' : `Height at ${name} = ${pivot}`];
  const parameters = term.parameters.map((each, j) => {
    const { rise, range } = exactProfile(line, weights[j]);
    return {
      ...plainParameter(each),
      label: labels[j],
      rise: (value: number) => (value < range[0] ? Infinity : rise(value)),
    };
  });

  const factor = line.informationFactor([
    [min - pivot, max - pivot],
    [1, 1],
  ]);
  const estimation = estimationOf(term, parameters, { ...optimumAt(theta, 0, factor), onBarrier: best.includes(0) });
  if (estimation.hasErrors && estimation.unidentifiable.length === 0) return estimation;
  // The profiles are bounded even where the information says nothing.
  return { ...estimation, hasErrors: false, unidentifiable: [], covariance: diagonalMatrix(roughErrors) };
}

function exactProfile(line: PoissonLine, weights: Ends): { rise: (value: number) => number; range: Range } {
  return {
    rise: (value) => line.riseGiven(weights, value),
    range: [Math.min(...weights) >= 0 ? 0 : -Infinity, Infinity],
  };
}

function noteOnPeak({ total, best }: PoissonLine, x: Series): Note {
  const advice = 'Symmetric errors do not hold there, so read the intervals.';
  if (total === 0)
    return {
      code: 'all-zero',
      message: `All counts are zero, so the best line is zero everywhere, on the boundary. ${advice}`,
      warning: true,
    };
  if (best.includes(0)) {
    const where = `${x.name} = ${best[0] === 0 ? x.min : x.max}`;
    return {
      code: 'boundary',
      message: `The best line is on the boundary: it reaches zero at ${where}, and a mean count cannot be negative. ${advice}`,
    };
  }
  const message =
    `All counts lie at one value of ${x.name}, so many slopes fit equally well and the level line is shown. ` +
    'It has no symmetric errors, so read the intervals.';
  return { code: 'undetermined', message, warning: true };
}

function notesOnStirling(summary: Summary): Note[] {
  if (seriesOf(summary, 'y').min > 0) return [];
  return [
    { code: 'no-stirling', message: "Stirling's form of the probability is left out, as it fails at a count of 0." },
  ];
}
