import type { Hint } from './declaration';
import type { NetworkNode, Plot, Step } from './plot';
import type { ColumnInfo, Reading } from './reading';
import type { Columns, TypedSummary } from './request';
import type { Comparison, Estimate, Fit, Note, Result } from './result';

/** A result with all that the panel shows around it. A refusal comes with whatever was learnt before it. */
export interface Analysis extends Partial<Drawing> {
  result: Result;
  /** The columns on offer, and those that took each role. */
  columns: ColumnInfo[];
  chosen: Columns;
  reading?: Reading;
  hints: Record<string, Hint>;
  /** The index in `Result.fits` of the fit that the view chose, or else of the first with estimates. */
  shown?: number;
  /** How many observations can be stepped through, and the last one that is used. */
  steps?: { count: number; latest?: number };
  /** The same for the same values, wherever they come from. */
  fingerprint?: string;
  /** The options that make each group's posterior its next prior. Null clears one. */
  nextPrior?: Record<string, unknown>;
  /** The robust summary of the drawn group, for models of a single column. */
  robust?: Fit;
  /** The drawn group as it would be pinned. */
  sample?: PinnedSample;
  /** The drawn group against the pinned sample, or why they cannot be compared. */
  versus?: Omit<Comparison, 'group'> | Note;
}

/** What is derived on demand from the summary and its fit. */
export interface Drawing {
  plots: Plot[];
  working: Step[];
  network?: NetworkNode[];
}

/** A column reduced to what a comparison of means needs. */
export interface PinnedSample extends TypedSummary {
  label: string;
  unit?: string;
  /** Where its values drift: their lag-1 correlation, the factor on the mean's squared error, and its degrees of freedom. */
  dependence?: { correlation: number; inflation: number; degrees: number };
}

/** One column in brief, for hovers and the status bar. */
export interface ColumnSummary {
  name: string;
  unit?: string;
  n: number;
  missing: number;
  mean: Estimate;
  /** The mean's error allows for drift. */
  drifts?: boolean;
  sd?: number;
  min: number;
  median: number;
  max: number;
  /** The heights of a small histogram's bars. */
  bars: number[];
  /** The median and the bars come from a sample. */
  sampled: boolean;
}
