import type { Analysis } from '../../protocol/analysis';
import type { Session } from '../../protocol/session';

type Options = Session['options'];

const HALF_LIFE = { halfLife: 'ln(2)*tau', doublingTime: '-ln(2)*tau' };
const GAUSSIAN_PEAK = { fwhm: 'sqrt(8*ln(2))*abs(sigma)', area: 'sqrt(2*pi)*A*abs(sigma)' };

/** What each preset derives. A declaration does not say, so a test holds this to the presets. */
export const DERIVED_BY_PRESET: Record<string, Record<string, string> | undefined> = {
  exponential: HALF_LIFE,
  'exponential-background': HALF_LIFE,
  'gaussian-peak': GAUSSIAN_PEAK,
  'gaussian-peak-slope': GAUSSIAN_PEAK,
  'lorentzian-peak': { fwhm: '2*abs(gamma)', area: 'pi*A*abs(gamma)' },
  'damped-sine': { period: '2*pi/abs(omega)' },
};

/** A preset puts a typed formula aside, with the quantities that it took over from another preset. */
export function withPreset(options: Options, preset: unknown): Options {
  return { ...options, preset, formula: undefined, derived: filtered(options.derived, () => false) };
}

/**
 * A typed formula puts the preset aside. The quantities that the preset derived become the user's own, in plain sight,
 * and stay for as long as the formula has their parameters.
 */
export function withFormula(options: Options, formula: unknown, { result, shown = 0 }: Analysis): Options {
  if (typeof formula !== 'string') return withPreset(options, options.preset);
  const estimates = result.status === 'fitted' ? result.fits[shown].estimates : {};
  const inherited = Object.entries(DERIVED_BY_PRESET[String(options.preset)] ?? {}).filter(
    ([name]) => name in estimates,
  );
  const { derived = {} } = options;
  const all = typeof derived === 'object' ? { ...Object.fromEntries(inherited), ...derived } : derived;
  const names = namesIn(formula);
  const isKept = (name: string, text: string): boolean =>
    !names.includes(name) && namesIn(text).every((each) => each === 'pi' || names.includes(each));
  return { ...options, preset: undefined, formula, derived: filtered(all, isKept) };
}

/** Filters the derived quantities that came from a preset. The user's own always stay. */
function filtered(derived: unknown, isKept: (name: string, text: string) => boolean): unknown {
  if (typeof derived !== 'object') return derived;
  const kept = Object.entries<string>({ ...derived }).filter(
    ([name, text]) => !Object.values(DERIVED_BY_PRESET).some((each) => each?.[name] === text) || isKept(name, text),
  );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** The names in a formula, but for those of functions. */
function namesIn(formula: string): string[] {
  return formula.match(/\b[a-z_]\w*\b(?!\s*\()/gi) ?? [];
}
