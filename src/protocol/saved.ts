import type { Result } from './result';

/** What came of running a file of saved analyses. */
export interface SavedResults {
  /** By name. */
  results: Record<string, Result>;
  /** Every refusal, and all that is wrong with the file itself, each with its place. */
  faults: Fault[];
}

export interface Fault extends Place {
  /** Absent for a fault of the whole file. */
  analysis?: string;
  code: string;
  message: string;
}

/** In the file of saved analyses, counted from 1. */
export interface Place {
  line: number;
  character: number;
}
