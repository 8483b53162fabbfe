import type { Choice, Offer } from '../data/columns/choose';
import type { Keep, Summary } from '../numeric/summary';
import type { Declaration, Hint, Range } from '../protocol/declaration';
import type { NetworkNode, Plot, Step, View } from '../protocol/plot';
import type { ColumnInfo } from '../protocol/reading';
import type { Columns, TypedSummary } from '../protocol/request';
import type { Comparison, Fit, Fitted, Note, Refusal } from '../protocol/result';
import type { Experiment, Repeats } from './simulation';

/**
 * A statistical model. Its functions are pure and may run in any thread. Options arrive validated against the
 * declaration, with their defaults, and every summary has at least one row.
 */
export interface Model<O extends Options = Options, S = unknown> extends Declaration {
  /** What `fit` needs of the data. Plots always get at least a sample. */
  needs: Keep;
  comoments?: boolean;
  /** Its column is a plain sample, which can be set against a baseline. */
  isSample?: boolean;

  /** Whether a table looks made for this model, which puts it first in the quick pick. */
  suits(columns: ColumnInfo[]): boolean;
  /** Has a say in the choice of columns, where options bear on it. Keys of the choice that are no roles name further columns to read. */
  choose?(usual: Chooser, given: Columns, options: O, columns: ColumnInfo[]): Choice | Refusal;
  /** For exact percentiles of more rows than are kept: the stretches that a second pass must tally, and the ranks sought in them. */
  windows?(summary: Summary, options: O, margin: number): { stretches: Range[]; ranks: number[] };
  /** The summary that options give in place of data, if they do. */
  typed?(options: O): TypedSummary | Refusal | undefined;

  /** Fits one group. A value that is not finite is left out of the result, so say why in a note. */
  fit(summary: Summary, options: O, onProgress?: (done: number) => void): StatefulFit<S> | Ranking<S> | Refusal;
  /** Fits all groups at once, where the options tie them together. */
  fitTogether?(groups: Summary[], options: O, onProgress?: (done: number) => void): JointFit<S> | Refusal;
  tiesGroups?(options: O): boolean;
  compare?(first: Summary, other: Summary, options: O): Compared;

  plots(fitted: FittedGroup<O, S>, view: View): Plot[];
  /** Plots of all groups together, when there are several. */
  groupPlots?(groups: FittedGroup<O, S>[], view: View, joint: Pick<Fitted, 'comparisons' | 'overall'>): Plot[];
  /** The model's formulas with the user's numbers in them. */
  working(fitted: FittedGroup<O, S>): Step[];
  /** The parameters that the observations depend on, for the drawing of the model's network. */
  network?(fitted: FittedGroup<O, S>): NetworkNode[] | undefined;
  /** Suggestions for options, by name. It is also asked while required ones are missing. */
  hints?(summary: Summary, options: Partial<O>): Record<string, Hint>;
  /** The fitted model as a source of new data, for the option `simulate`. */
  experiment?(fitted: Pick<FittedGroup<O, S>, 'summary' | 'options' | 'fit'>): Experiment;
  /** The options that make this posterior the next prior. Null clears one. */
  nextPrior?(fitted: Pick<FittedGroup<O>, 'summary' | 'options'>): Record<string, number | null | undefined>;
}

export interface Options {
  level: number;
  /** Declared by Bayesian models: use only this many observations. The engine cuts the summary. */
  first?: number;
  /** Declared by them too: options that differ by group, under keys such as `setosa.priorMean`. */
  groupPriors?: Record<string, number>;
  probability?: string;
  simulate?: number;
  /** Declared by models of one column: whether the rows are independent. Absent leaves it to the data. */
  independent?: boolean;
  /** Set by the engine, where there are so many groups that a ranking gives only its best fit in full. */
  isAbridged?: boolean;
}

/** One group against another, with what there is to say of that. */
export type Compared = Omit<Comparison, 'group'> & { notes?: Note[] };

export type Chooser = (hints?: Pick<Offer, 'named' | 'needsX'>, given?: Columns) => Choice | Refusal;

/** A fit with what the model made on the way. The state stays in its thread, for plots and working to go on from. */
export interface StatefulFit<S = unknown> extends Fit {
  state?: S;
  repeats?: Repeats;
}

/** Several fits of one group, best first. */
export interface Ranking<S = unknown> {
  fits: StatefulFit<S>[];
  notes: Note[];
}

/** A fit for each group, and what is said of them together. */
export interface JointFit<S = unknown> extends Omit<Fitted, 'status' | 'model' | 'data' | 'fits'> {
  fits: (StatefulFit<S> | Refusal)[];
}

export interface FittedGroup<O extends Options = Options, S = unknown> {
  summary: Summary;
  options: O;
  /** The fit to show. It has estimates, and has lost its values that were not finite. */
  fit: Fit;
  /** All fits of this group: more than one in a ranking. */
  ranking: StatefulFit<S>[];
  state: S;
  /** Among several groups, it is the one that the view chose. */
  isShown?: boolean;
}
