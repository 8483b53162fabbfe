import { centralRange, densityOf, type Distribution } from '../../distributions/family';
import type { Range } from '../../protocol/declaration';
import type { Mark, Plot } from '../../protocol/plot';
import { percent } from '../../report/round';
import { areaUnder, spaced, traced } from './graph';

/** What Bayes' rule does to one parameter. */
export interface Update {
  /** The parameter's name, for the axis. */
  parameter: string;
  /** A distribution, or for an improper prior the logarithm of its height. */
  prior: Distribution | ((x: number) => number);
  likelihood?: ScaledLikelihood;
  posterior: Distribution;
  /** The values that the parameter can take. */
  support?: Range;
}

export interface ScaledLikelihood {
  logHeight: (x: number) => number;
  peak: number;
  /** Where most of it lies. */
  range: Range;
}

/** Prior, likelihood and posterior on one axis, with the credible interval shaded. Proper densities are exact. */
export function updatePlot(update: Update, level: number, title: string = 'Prior, likelihood and posterior'): Plot {
  const { parameter, prior, likelihood, posterior } = update;
  const bulk = centralRange(posterior, 0.98);
  const [priorBulk, priorCore] = [0.9, 0.6].map((share) => ('quantile' in prior ? centralRange(prior, share) : bulk));
  const domain = window(update, bulk, priorBulk);
  // Each curve gets its own dense stretch, so that a narrow one keeps its shape beside a wide one. Where they
  // overlap, the narrowest serves.
  const stretches = [domain, bulk, priorBulk, priorCore, likelihood?.range ?? bulk].sort(
    (a, b) => a[1] - a[0] - (b[1] - b[0]),
  );
  const positions = stretches
    .flatMap((range, i) =>
      spaced(range, 71).filter((x) => !stretches.slice(0, i).some(([low, high]) => low <= x && x <= high)),
    )
    .filter((x) => x >= domain[0] && x <= domain[1])
    .sort((a, b) => a - b);

  const height = Math.max(...traced(densityOf(posterior), spaced(centralRange(posterior, 0.8), 41)).y);
  const scaled = (logHeight: (x: number) => number, at: number, to: number) => {
    const reference = logHeight(at);
    return (x: number): number => to * Math.exp(logHeight(x) - reference);
  };
  const priorHeight = 'quantile' in prior ? densityOf(prior) : scaled(prior, posterior.quantile(0.5), height / 8);
  const priorGraph = traced(priorHeight, positions);
  const priorTop = 'quantile' in prior ? Math.min(Math.max(...priorGraph.y), 2 * height) : 0;
  const likelihoodGraph = likelihood && traced(scaled(likelihood.logHeight, likelihood.peak, 0.85 * height), positions);
  const marks: Mark[] = [
    areaUnder(densityOf(posterior), centralRange(posterior, level)),
    { type: 'line', label: 'quantile' in prior ? 'Prior' : 'Prior (improper)', tone: 1, ...priorGraph },
    ...(likelihoodGraph ? [{ type: 'line', label: 'Likelihood', tone: 2, ...likelihoodGraph } as const] : []),
    { type: 'line', label: 'Posterior', ...traced(densityOf(posterior), positions) },
  ];
  return {
    id: `update ${parameter}`,
    title,
    caption: `The shaded area is the ${percent(level)} credible interval. The likelihood is scaled to fit.`,
    size: 'full',
    x: { title: parameter, domain },
    y: { title: 'Density', domain: [0, 1.1 * Math.max(height, priorTop)] },
    marks,
  };
}

/** The posterior in full and the likelihood's peak, with as much of the rest as leaves the posterior readable. */
function window(update: Update, bulk: Range, priorBulk: Range): Range {
  const { likelihood = { peak: bulk[0], range: bulk }, support = [-Infinity, Infinity] } = update;
  const width = bulk[1] - bulk[0];
  const low = Math.min(bulk[0], likelihood.peak);
  const high = Math.max(bulk[1], likelihood.peak);
  // Against a hard end such as zero, the curves have heavy tails on the other side, which need less room.
  const reach = (low - width < support[0] ? 0.3 : 3) * width;
  return [
    Math.max(Math.min(low - width / 4, Math.max(Math.min(priorBulk[0], likelihood.range[0]), low - reach)), support[0]),
    Math.min(
      Math.max(high + width / 4, Math.min(Math.max(priorBulk[1], likelihood.range[1]), high + reach)),
      support[1],
    ),
  ];
}
