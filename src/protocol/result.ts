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
  notes: Note[];
}

export interface Comparison {
  group: string;
  difference: Estimate;
  ratio?: Estimate;
}

export interface Estimate {
  value: number;
  se?: number;
  /** Of the error, where it is estimated from the scatter. */
  degreesOfFreedom?: number;
  interval?: Interval;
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
