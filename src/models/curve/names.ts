import { namesIn } from '../../formula/expression';
import { parseFormula, refuseFormula, type Formula } from '../../formula/parse';
import type { Choice } from '../../data/columns/choose';
import type { ColumnInfo } from '../../protocol/reading';
import type { Chooser } from '../model';
import type { Columns } from '../../protocol/request';
import { isRefusal, refuse, type Note, type Refusal } from '../../protocol/result';
import { withoutUnit } from '../../protocol/words';
import { checkSettings } from '../../inference/settings';
import type { CurveOptions } from './options';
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
 * preset, in `start`, `fixed` and `given`, whatever the columns are called.
 */
export function curveOf(options: CurveOptions, columns: string[]): Curve | Refusal {
  const preset = options.formula?.trim() ? undefined : presetOf(options.preset, options.degree);
  const formula = parseFormula(preset?.formula ?? options.formula ?? '');
  if (isRefusal(formula)) return formula;

  const declared = new Set([options.start, options.fixed, options.given].flatMap((each) => Object.keys(each ?? {})));
  const isData = (name: string): boolean =>
    !declared.has(name) && (name === 'x' || (!preset && columns.some((column) => isCalled(column, name))));
  const names = [...namesIn(formula.expression)];
  const data = names.filter(isData);
  const parameters = names.filter((name) => !isData(name) && (name !== 'pi' || declared.has(name)));

  const unknown = formula.names.find(({ kind, text }) => kind === 'column' && !isData(text) && !declared.has(text));
  if (unknown)
    return refuseFormula(formula.text, unknown.position, `no column other than y is called “${unknown.text}”.`);
  const excess = formula.names.find(({ text }) => text === parameters[MOST_PARAMETERS]);
  if (excess) return refuseFormula(formula.text, excess.position, `it may have at most ${MOST_PARAMETERS} parameters.`);
  return checkSettings(options, parameters, 'the formula') ?? { ...formula, preset, data, parameters };
}

/** A formula calls the column "time (s)" by that name in backticks, or by "time". */
export function isCalled(column: string, name: string): boolean {
  return column === name || withoutUnit(column) === name;
}

/** Chooses y, then the columns that the formula names, and an x only if the formula has a use for one. */
export function curveColumns(
  choose: Chooser,
  given: Columns,
  options: CurveOptions,
  columns: ColumnInfo[],
): Choice | Refusal {
  const names = columns.filter(({ numeric, holds }) => numeric || holds).map(({ name }) => name);
  const draft = curveOf(options, names);
  if (isRefusal(draft)) return draft;
  const columnsOf = ({ data }: Curve): string[] =>
    data.flatMap((name) => (name === 'x' ? [] : (names.find((column) => isCalled(column, name)) ?? [])));
  const hasX = draft.data.includes('x');
  const mentioned = columnsOf(draft);
  const unnamed = hasX || mentioned.length === 0 ? undefined : choose({ named: mentioned, needsX: false });
  // With no column left for y, one of the names is a parameter.
  const choice = !unnamed || (isRefusal(unnamed) && unnamed.reason.code === 'no-numbers') ? choose() : unnamed;
  if (isRefusal(choice)) return choice;

  // Beside x, a name that is also that of x's own column can only be meant as a parameter.
  const { x: chosenX, ...chosen } = choice.chosen;
  const curve = curveOf(
    options,
    names.filter((name) => name !== chosen.y && !(hasX && name === chosenX)),
  );
  if (isRefusal(curve)) return curve;
  if (
    curve.data.length === 0 &&
    curve.parameters.filter((name) => !Object.hasOwn(options.given ?? {}, name)).length > 1
  )
    return askForX(curve, String(chosenX ?? 'x'));
  const named = columnsOf(curve);
  const keepsX = hasX || named.includes(chosenX as string) || named.length === 0 || (options.range && named.length > 1);
  // The only column in a formula is what the curve is drawn against.
  const x = (keepsX ? chosenX : named.length === 1 ? named[0] : undefined) ?? 'row';
  const all = { ...chosen, x, ...(named.length > 0 && { named }) };
  return {
    ...choice,
    chosen: all,
    notes: [...choice.notes, ...('trials' in given ? [] : offerOfTrials(all, columns))],
  };
}

const TRIALS = /^(?:n|total|tested|exposed|treated|attempts|subjects|size)$/i;

/** Where y counts and another column may say out of how many. */
function offerOfTrials(chosen: Choice['chosen'], columns: ColumnInfo[]): Note[] {
  const y = columns.find(({ name }) => name === chosen.y);
  const taken = Object.values(chosen).flat();
  const total = columns.find(
    ({ name, counts, min = 0, max = 0 }) =>
      TRIALS.test(name) && counts && min > 0 && max >= (y?.max ?? 0) && !taken.includes(name),
  );
  if (!y?.counts || !total || chosen.trials) return [];
  const fixes = [
    { label: `Fit ${y.name} out of ${total.name}`, columns: { trials: total.name } },
    { label: 'It does not', columns: { trials: null } },
  ];
  return [
    { code: 'trials', message: `"${total.name}" may hold the number of trials in each row.`, warning: true, fixes },
  ];
}

/** A formula in t, say, where the column is called time. */
function askForX({ text, parameters }: Curve, column: string): Refusal {
  const formula = parseFormula(text);
  const likelihood = (name: string): number =>
    Number(column.toLowerCase().startsWith(name.toLowerCase())) + Number(/^[tX]$/.test(name));
  const fixes = parameters
    .toSorted((a, b) => likelihood(b) - likelihood(a))
    .slice(0, 4)
    .map((name) => {
      const uses = isRefusal(formula) ? [] : formula.names.filter((token) => token.text === name);
      const rewritten = uses.reduceRight(
        (rest, { position, typed }) => `${rest.slice(0, position - 1)}x${rest.slice(position - 1 + typed.length)}`,
        text,
      );
      return { label: `${name} is ${column}`, options: { formula: rewritten } };
    });
  return refuse(
    'which-x',
    `The formula has no x and names no column, so it would be a constant. Which name stands for "${column}"?`,
    { fixes },
  );
}
