import type { Analysis } from '../../protocol/analysis';
import type { Declaration } from '../../protocol/declaration';
import type { Session } from '../../protocol/session';

type Options = Session['options'];

/** What each preset derives. */
function derivedByPreset({ options }: Declaration): Map<unknown, Record<string, string>> {
  const choices = options.flatMap((option) =>
    option.name === 'preset' && option.kind === 'choice' ? option.choices : [],
  );
  return new Map(choices.map(({ value, derived = {} }) => [value, derived]));
}

/** A preset puts a typed formula aside, with the quantities that it took over from another preset. */
export function withPreset(model: Declaration, options: Options, preset: unknown): Options {
  return { ...options, preset, formula: undefined, derived: filtered(model, options.derived, () => false) };
}

/**
 * A typed formula puts the preset aside. The quantities that the preset derived become the user's own, in plain sight,
 * and stay for as long as the formula has their parameters.
 */
export function withFormula(
  model: Declaration,
  options: Options,
  formula: unknown,
  { result, shown = 0 }: Analysis,
): Options {
  if (typeof formula !== 'string') return withPreset(model, options, options.preset);
  const estimates = result.status === 'fitted' ? result.fits[shown].estimates : {};
  const inherited = Object.entries(derivedByPreset(model).get(options.preset) ?? {}).filter(
    ([name]) => name in estimates,
  );
  const { derived = {} } = options;
  const all = typeof derived === 'object' ? { ...Object.fromEntries(inherited), ...derived } : derived;
  const names = namesIn(formula);
  const isKept = (name: string, text: string): boolean =>
    !names.includes(name) && namesIn(text).every((each) => each === 'pi' || names.includes(each));
  return { ...options, preset: undefined, formula, derived: filtered(model, all, isKept) };
}

/** Filters the derived quantities that came from a preset. The user's own always stay. */
function filtered(model: Declaration, derived: unknown, isKept: (name: string, text: string) => boolean): unknown {
  if (typeof derived !== 'object') return derived;
  const kept = Object.entries<string>({ ...derived }).filter(
    ([name, text]) => ![...derivedByPreset(model).values()].some((each) => each[name] === text) || isKept(name, text),
  );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** The names in a formula, but for those of functions. */
function namesIn(formula: string): string[] {
  return formula.match(/\b[a-z_]\w*\b(?!\s*\()/gi) ?? [];
}
