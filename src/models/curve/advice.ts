import { parseFormula } from '../../formula/parse';
import { isRefusal, type Estimate, type Note } from '../../protocol/result';
import { listed } from '../../protocol/words';
import type { Solved } from './intervals';

/** Notes on how the fit went that suggest what to do next. `derived` is carried over to a rewritten formula. */
export function adviceOn(solved: Solved, estimates: Estimate[], derived: Record<string, string>): Note[] {
  return [onStart(solved), onOrigin(solved, derived), onLopsided(solved, estimates)].filter(
    (note) => note !== undefined,
  );
}

function onStart({ optimum: { elsewhere } }: Solved): Note | undefined {
  if (!elsewhere) return undefined;
  const message = {
    replaced: 'The starting values led to no proper fit, so this one comes from a search without them.',
    better: 'A search without the starting values finds a curve that follows the data more closely.',
  }[elsewhere];
  return { code: 'start', message, fixes: [{ label: 'Drop the starting values', options: { start: {} } }] };
}

/** With years or timestamps as x, powers of x are all but proportional and exp(x) is out of range. */
function onOrigin({ problem, optimum, errors }: Solved, derived: Record<string, string>): Note | undefined {
  const { abscissa, curve } = problem;
  const formula = parseFormula(curve.text);
  if (!abscissa || isRefusal(formula) || (optimum.converged && errors.tangled.length === 0)) return undefined;
  const { name, min, max } = abscissa;
  const uses = formula.names.filter(({ text }) => curve.data.includes(text));
  const isShifted = uses.some(({ position, typed }) =>
    /^\s*[-−]\s*\d+[\d.]*\s*\)/.test(curve.text.slice(position - 1 + typed.length)),
  );
  if (uses.length === 0 || isShifted || min === max || min < 20 * (max - min)) return undefined;

  const origin = max - min > 1 ? String(Math.floor(min)) : String(min);
  const shifted = uses.reduceRight(
    (text, { position, typed }) =>
      `${text.slice(0, position - 1)}(${typed} - ${origin})${text.slice(position - 1 + typed.length)}`,
    curve.text,
  );
  return {
    code: 'origin',
    message: `${name} lies far from zero for its spread, which can put the parameters beyond what can be computed.`,
    fixes: [{ label: `Measure ${name} from ${origin}`, options: { formula: shifted, derived } }],
  };
}

function onLopsided({ problem, errors }: Solved, estimates: Estimate[]): Note | undefined {
  const names = problem.shape.parameters.filter((_, j) => {
    const { value, se, interval } = estimates[j];
    if (!se || interval?.low === undefined || interval.high === undefined) return false;
    return Math.max(value - interval.low, interval.high - value) > 2 * errors.quantile * se + 1e-12 * Math.abs(value);
  });
  if (names.length === 0) return undefined;
  const message = `For ${listed(names)}, the likelihood reaches much further than the ± error suggests. Quote the interval.`;
  return { code: 'lopsided', message };
}
