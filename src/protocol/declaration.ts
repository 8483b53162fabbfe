import type { TypedSummary } from './request';

/** What a model takes and gives. The quick pick, the panel's form, CLI flags and validation all come from it. */
export interface Declaration {
  id: string;
  title: string;
  /** One sentence for the quick pick and the CLI's help. */
  description: string;
  intervals: 'confidence' | 'credible';
  /** Besides `by`, which every model takes. */
  roles: Role[];
  /** Besides `level`, which every model takes. */
  options: Option[];
  /** Labels for estimates, statistics, matrices and families, by name. An unlisted name is its own label. */
  quantities: Record<string, Quantity>;
  /** Estimates are named by the user, so `quantities` does not apply to them. */
  ownNames?: boolean;
  /** A second model whose values are shown beside this one's. */
  companion?: Declaration;
  /** Its answer is its comparisons, as changes in percent. */
  comparesRuns?: boolean;
  /** The statistics that can be typed in place of data, if the model needs nothing else. */
  takesSummary?: (keyof TypedSummary)[];
}

export interface Role {
  name: string;
  /** Another name that a request may use. */
  alias?: string;
  label: string;
  /** What its column holds, for a tooltip and the CLI's help, where the label does not say. */
  holds?: string;
  /** What happens when no column is given or can be inferred; the default is to ask for one. */
  absent?: 'allowed' | 'row-number';
  many?: boolean;
  accepts?: Accepts;
  /** Folded away in the panel until it is wanted. */
  advanced?: boolean;
  /** False where a column that is named like the role need not be meant for it. */
  inferred?: false;
  /** A column of true and false comes before the others. */
  prefers?: 'truth';
  /** Its cells are labels, which a model gets as numbers that only tell them apart; or which divide the rows, as `by` does. */
  isLabel?: boolean;
  divides?: boolean;
  /** The model uses the errors of its values, and cells that give only a limit. */
  hasErrors?: boolean;
  censors?: boolean;
  /** Beside the role `upper`, what a missing value stands for. */
  gap?: number;
}

/** A demand on every value of a column, checked as it is read. */
export type Accepts = 'count' | 'positive' | 'binary';

export interface Quantity {
  /** `{name}` stands for the value of that option. */
  label: string;
  /** The power of the data's unit that it carries: 1 for a mean, 2 for a variance. */
  unitPower?: 1 | 2 | -1;
  /** `log-probability` is also shown as a probability. */
  format?: 'probability' | 'log-probability' | { places: number };
  /** A statistic that a ranking lists, under this heading. */
  ranks?: string;
  /** Where estimates have the user's own names: this one is the model's. */
  isEstimate?: boolean;
  /** How many digits a headline shows, if not five. */
  digits?: number;
  /** An estimate that nobody asked for, which tables leave out where another has the same value. */
  isUsual?: boolean;
  /** An estimate of the spread, which tells how many digits of the other values matter. */
  isSpread?: boolean;
  /** A statistic that is shown with the estimates, not folded away. */
  headline?: boolean;
  /** A statistic that is another form of an estimate, and is shown on its row and rounded like it. */
  beside?: { estimate: string; as: string };
}

export type Option = NumberOption | ChoiceOption | PlainOption | CompoundOption;

interface Described {
  name: string;
  label: string;
  /** One sentence, for a tooltip and the CLI's help. */
  help: string;
  /** A required option is never filled in silently. */
  required?: boolean;
  /** Folded away in the panel until it is wanted. */
  advanced?: boolean;
  /** Where the panel offers it, if not in the form: on a parameter's or any estimate's row, under the estimates, or nowhere. */
  place?: 'parameter' | 'estimate' | 'input' | 'derived' | 'prediction' | 'posterior' | 'none';
}

export interface NumberOption extends Described {
  kind: 'number';
  default?: number;
  above?: number;
  atLeast?: number;
  below?: number;
  whole?: boolean;
}

export interface ChoiceOption extends Described {
  kind: 'choice';
  choices: { value: string; label: string; detail?: string; derived?: Record<string, string> }[];
  /** What leaving it out means, as the panel's first entry. */
  unset: string;
}

export interface PlainOption extends Described {
  kind: 'flag' | 'formula' | 'range';
}

/** A list of names or numbers, or an object from the user's names to values, typed as `a = 1; b = 2` or `a = 0..1`. */
export interface CompoundOption extends Described {
  kind: 'names' | 'list' | 'numbers' | 'ranges' | 'formulas' | 'measurements';
  example: string;
  /** The word for a value with no entries, where that differs from leaving the option out. */
  whenEmpty?: string;
  /** What an entry can be, if it is a prior. */
  forms?: PriorForm[];
}

export interface PriorForm {
  id: string;
  parameters: { name: string; isPositive: boolean }[];
}

/** A validated range. A request gives an open end as null. */
export type Range = [low: number, high: number];

/** What the data suggests for an option: a value that the panel can offer, and the span of its slider. */
export interface Hint {
  offer?: number | string;
  slider?: { min: number; max: number; log?: boolean };
}

export const LEVEL: NumberOption = {
  name: 'level',
  label: 'Level',
  help: 'The probability that each interval covers.',
  kind: 'number',
  default: 0.95,
  above: 0,
  below: 1,
};

export const BY: Role = { name: 'by', label: 'Group by', absent: 'allowed' };

export const COUNT: Role = {
  name: 'count',
  label: 'Frequencies',
  holds: 'How often each value occurred',
  absent: 'allowed',
  accepts: 'count',
  inferred: false,
  advanced: true,
};

/** In place of a column, and in a formula. */
export const ROW_NUMBER = 'row';

export function rolesOf({ roles }: Declaration): Role[] {
  return roles.length > 0 ? [...roles, BY] : [];
}

/** The role whose column is being explained: `y` where there is one, else the first. */
export function mainRole({ roles }: Declaration): Role {
  return roles.find(({ name }) => name === 'y') ?? roles[0];
}

export function declarationOf<D extends Declaration>(models: D[], id: string): D {
  const model = models.find((candidate) => candidate.id === id);
  if (!model) throw new Error(`There is no model ${id}`);
  return model;
}
