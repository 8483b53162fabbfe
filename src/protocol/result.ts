import type { Reading } from './reading';
import type { Request } from './request';

/** Survives JSON: what is undefined or unbounded is left out, and a note says why. */
export type Result = Refusal | Fitted;

export interface Refusal {
  status: 'refused';
  reason: Note;
}

export interface Fitted {
  status: 'fitted';
  model: string;
  data: Reading;
  /** One per group, in order of first appearance; or per family, best first. */
  fits: Fit[];
  /** Each later group against the first. */
  comparisons?: Comparison[];
  /** In a comparison of runs, the geometric mean of each group's ratios. */
  overall?: { group: string; ratio: Estimate }[];
  /** The test of shared parameters against separate ones. */
  sharing?: { pValue: number };
  /** What was asked, where the request has these parts. */
  options?: Request['options'];
  prepare?: Request['prepare'];
  notes: Note[];
}

export interface Fit {
  group?: string;
  /** In a comparison of runs, what is compared separately. */
  each?: string;
  family?: string;
  n: number;
  /** Empty for a group that could not be fitted. */
  estimates: Record<string, Estimate>;
  statistics: Record<string, number>;
  matrices?: Record<string, number[][]>;
  /** The names of the matrices' rows and columns. */
  matrixNames?: string[];
  /** Which estimates are parameters of the likelihood. */
  parameters?: string[];
  /** Present where it differs from the model's usual kind. */
  intervals?: 'credible';
  /** Points of a curve: those asked for by x, then those read back from y. */
  predictions?: { x: Estimate; y: Estimate }[];
  simulation?: Simulation;
  /** On request, each estimate's value in every draw from the posterior. */
  draws?: Record<string, number[]>;
  notes: Note[];
}

/** What came of repeating the experiment from the fitted model. */
export interface Simulation {
  n: number;
  repeats: number;
  /** The average and the spread of each estimate, and the share of its intervals that held the truth. */
  estimates: Record<string, { truth: number; mean: number; sd: number; coverage?: number }>;
}

export interface Comparison {
  each?: string;
  group: string;
  difference: Estimate;
  ratio?: Estimate;
  /** Two-sided, for no difference. */
  pValue?: number;
}

export interface Estimate {
  value: number;
  se?: number;
  /** Of the error, where it is estimated from the scatter. */
  degreesOfFreedom?: number;
  interval?: Interval;
  /** Each measured input's share of the squared error. The rest is the data's. */
  shares?: Record<string, number>;
  /** How far it lies from an expected value, in their combined error. */
  against?: { value: number; sigmas: number; pValue: number };
}

/** An absent end is open. */
export interface Interval {
  low?: number;
  high?: number;
  level: number;
  method: string;
}

export interface Note {
  code: string;
  /** A message about a cell says "line 7" and quotes it. */
  message: string;
  line?: number;
  /** Which of several files that line is in. */
  file?: string;
  /** The group that a note of the whole result is about. */
  group?: string;
  /** The position of the cell's column, from 1. */
  column?: number;
  /** A formula with a mistake, and where in it that is, from 1. */
  formula?: string;
  position?: number;
  /** Marks a reason to doubt the result, as opposed to a plain remark. */
  warning?: boolean;
  fixes?: Fix[];
}

/** A way on from a note: parts to merge into the request. */
export interface Fix extends Partial<Omit<Request, 'data'>> {
  label: string;
}

/** A request, or a part of one, with a way on merged into it. */
export function withFix<R extends Omit<Fix, 'label'>>(request: R, fix: Fix): R {
  const parts = (['columns', 'format', 'prepare', 'options'] as const).filter((part) => fix[part]);
  const merged = parts.map((part) => [part, { ...request[part], ...fix[part] }] as const);
  return { ...request, ...(fix.model && { model: fix.model }), ...Object.fromEntries(merged) };
}

export function refuse(code: string, message: string, details: Partial<Note> = {}): Refusal {
  return { status: 'refused', reason: { code, message, ...details } };
}

export function hasEstimates({ estimates }: Fit): boolean {
  return Object.keys(estimates).length > 0;
}

export function isRefusal(outcome: unknown): outcome is Refusal {
  return (outcome as Partial<Refusal> | undefined)?.status === 'refused';
}
