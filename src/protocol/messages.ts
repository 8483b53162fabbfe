import type { Analysis, PinnedSample } from './analysis';
import type { Declaration, Range } from './declaration';
import type { Progress } from './request';
import type { Session, SourceFormat } from './session';

/** From the extension host to the panel. */
export type ToPanel =
  /** The answer to `ready`. The declarations are as large as an analysis, so they are sent only once. */
  | { type: 'models'; models: Declaration[] }
  | ({ type: 'show' } & Omit<Shown, 'models'>)
  | { type: 'progress'; progress?: Progress; source: string }
  | { type: 'not-restored'; message: string };

export interface Shown {
  /** Counts the analyses. One that was posted before the page was ready is posted again, and may arrive twice. */
  serial: number;
  /** Counts the times that the panel was given other data to analyse. */
  opening: number;
  models: Declaration[];
  session: Session;
  /** The last change from the panel that `session` includes. */
  revision: number;
  /** The source in words: "iris.csv, lines 2–51". */
  source: string;
  /** "150 values · 0 missing". The panel may be sent only some of the fits, so it cannot count them. */
  counts?: string;
  analysis: Analysis;
  baseline?: PinnedSample;
  /** The corrections that lapsed when the source was written anew. */
  lapsed?: SourceFormat;
  /** The session differs from its saved analysis. */
  isUnsaved?: boolean;
  /** The estimates that wait to be measured inputs of the next analysis, as "m = 4.446 ± 0.029". */
  keptInputs?: string[];
}

/** From the panel to the extension host. */
export type ToHost =
  | { type: 'ready' }
  | { type: 'change'; revision: number; change: Partial<Session> }
  | { type: 'cancel' }
  | { type: 'use-editor' }
  | { type: 'carry-prior' }
  | { type: 'drop-prior' }
  /** Where several files are read, `file` is the name that the column `file` has for these lines. */
  | { type: 'reveal'; lines: number[]; file?: string }
  | { type: 'reveal-range'; range: Range }
  | { type: 'export' }
  /** Writes the session back to its saved analysis. */
  | { type: 'save' }
  /** Keeps an estimate of the shown fit for the next analysis. */
  | { type: 'use-as-input'; name: string }
  | { type: 'drop-inputs' }
  /** Puts the kept estimates into this analysis's measured inputs. */
  | { type: 'take-inputs' }
  | { type: 'save-plot'; name: string; format: 'svg' | 'png'; bytes: ArrayBuffer }
  | { type: 'pin'; pinned: boolean };
