import { maxIndex } from 'd3-array';
import { lnBeta, studentCdf, studentQuantile } from '../numeric/special';
import { towards } from './tails';
import type { Family } from './family';
import { average } from './sample';
import { normal } from './normal';

export const studentT: Family = {
  id: 'student-t',
  name: 'Student t',
  support: 'real',
  parameters: [
    { name: 'location', symbol: '\\mu', kind: 'location' },
    { name: 'scale', symbol: 's', kind: 'scale' },
    {
      name: 'degreesOfFreedom',
      symbol: '\\nu',
      kind: 'limit',
      least: 1,
      atInfinity: "The data's tails are no heavier than a normal distribution's, so Student t turns into the normal.",
    },
  ],
  formula: String.raw`f(x) = \frac{(1 + z^2/\nu)^{-(\nu + 1)/2}}{s\sqrt{\nu}\,B(\nu/2, 1/2)}, \quad z = \frac{x - \mu}{s}`,
  mean: 'location',
  at([location, scale, degrees]) {
    if (degrees > 1e12) return normal.at([location, scale]);
    const constant = -lnBeta(degrees / 2, 0.5) - Math.log(scale * Math.sqrt(degrees));
    const [power, width] = [(degrees + 1) / 2, scale * Math.sqrt(degrees)];
    return {
      logDensity: (x) => constant - power * Math.log1p(((x - location) / width) ** 2),
      logLikelihood({ values, weights }) {
        // One logarithm serves a run of single values, by their product less 1, which keeps the digits of small terms.
        let [count, sum, excess] = [0, 0, 0];
        for (let i = 0; i < values.length; i++) {
          const square = ((values[i] - location) / width) ** 2;
          count += weights[i];
          if (weights[i] === 1 && square < 1e100 && excess < 1e100) excess += square + excess * square;
          else sum += weights[i] * Math.log1p(square);
        }
        return count * constant - power * (sum + Math.log1p(excess));
      },
      cdf: (x, tail) => studentCdf((towards(tail) * (x - location)) / scale, degrees),
      quantile: (p) => location + scale * studentQuantile(p, degrees),
    };
  },
  /** Each ν has one maximum, but there can be several along ν, so the search starts from both ends and between. */
  starts(sample) {
    const { mean, sd, median, core } = sample;
    const kurtosis = average(sample, (x) => ((x - mean) / sd) ** 4);
    const heavy = [
      [median, 0.7 * core.width, 5],
      [core.middle, core.width / 2, 1],
    ];
    return kurtosis <= 3 ? [[mean, sd, Infinity], ...heavy] : heavy;
  },
  objection({ n, tally: { values, weights } }) {
    const commonest = maxIndex(weights);
    if (2 * weights[commonest] < n) return undefined;
    return `${weights[commonest]} of the ${n} values are equal to ${values[commonest]}, and when one value makes up half of the data the likelihood has no maximum`;
  },
};
