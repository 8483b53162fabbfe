import { namesIn } from '../../formula/expression';
import { parseFormula, refuseFormula, type Formula } from '../../formula/parse';
import type { Columns } from '../../result/request';
import { isRefusal, refuse, type Refusal } from '../../result/result';
import { listed } from '../../result/words';
import { byName, type CurveOptions } from './options';
import { presetOf, type Preset } from './presets';

const MOST_PARAMETERS = 30;

/** The formula to fit, with its names sorted into data and parameters. */
export interface Curve extends Formula {
  /** Absent for a typed formula. */
  preset?: Preset;
  /** `x` and the names of columns. */
  data: string[];
  /** In order of first appearance, the fixed ones included. */
  parameters: string[];
}

/**
 * `x` and the name of a column are data, `pi` is π, and any other name is a parameter. So is every name in a
 * preset, in `start` and in `fixed`, whatever the columns are called.
 */
export function curveOf(options: CurveOptions, columns: string[]): Curve | Refusal {
  const preset = options.formula?.trim() ? undefined : presetOf(options.preset, options.degree);
  const formula = parseFormula(preset?.formula ?? options.formula ?? '');
  if (isRefusal(formula)) return formula;

  const declared = new Set([...byName(options.start).keys(), ...byName(options.fixed).keys()]);
  const isData = (name: string): boolean =>
    !declared.has(name) && (name === 'x' || (!preset && columns.includes(name)));
  const names = [...namesIn(formula.expression)];
  const data = names.filter(isData);
  const parameters = names.filter((name) => !isData(name) && (name !== 'pi' || declared.has(name)));

  const unknown = formula.names.find(({ kind, text }) => kind === 'column' && !isData(text) && !declared.has(text));
  if (unknown) return refuseFormula(unknown.position, `no column other than y is called “${unknown.text}”.`);
  const excess = formula.names.find(({ text }) => text === parameters[MOST_PARAMETERS]);
  if (excess) return refuseFormula(excess.position, `it may have at most ${MOST_PARAMETERS} parameters.`);
  return strayName(options, parameters) ?? { ...formula, preset, data, parameters };
}

/** Adds the columns that the formula names, and lets go of an x that it has no use for. */
export function curveColumns(chosen: Columns, options: CurveOptions, names: string[]): Columns | Refusal {
  const others = names.filter((name) => name !== chosen.y);
  const curve = curveOf(options, others);
  if (isRefusal(curve)) return curve;
  const named = curve.data.filter((name) => name !== 'x');
  const { x: given = others.find((name) => name === 'x'), ...rest } = chosen;
  const needsX = curve.data.includes('x') || named.includes(given as string) || (options.range && named.length !== 1);
  // The only column in a formula is what the curve is drawn against.
  const x = needsX ? given : named.length === 1 ? named[0] : undefined;
  return { ...rest, ...(x !== undefined && { x }), ...(named.length > 0 && { named }) };
}

/** A misspelt name in `fixed` or `bounds` would otherwise be ignored without a word. */
function strayName(options: CurveOptions, parameters: string[]): Refusal | undefined {
  const labels = { start: 'starting value', fixed: 'fixed value', bounds: 'bound' };
  for (const option of ['start', 'fixed', 'bounds'] as const) {
    const entries = Object.entries<unknown>(options[option] ?? {});
    const stray = entries.map(([name]) => name).filter((name) => !parameters.includes(name));
    if (stray.length === 0) continue;
    const kept = Object.fromEntries(entries.filter(([name]) => parameters.includes(name)));
    const known = parameters.length > 0 ? `Its parameters are ${listed(parameters)}.` : 'It has no parameters.';
    return refuse('option', `“${stray[0]}” has a ${labels[option]}, but is not a parameter of the formula. ${known}`, {
      fixes: [{ label: `Leave out ${listed(stray)}`, options: { [option]: kept } }],
    });
  }
  return undefined;
}
