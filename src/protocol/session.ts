import type { View } from './plot';
import type { Columns, Format, Span, TypedSummary } from './request';

/** All that the panel needs to repeat its analysis. VS Code stores it across window reloads. */
export interface Session {
  version: 1;
  source: Source;
  model: string;
  columns: Columns;
  /** The user's corrections to the reading. The selection belongs to the source. */
  format: Omit<Format, 'selection'>;
  options: Record<string, unknown>;
  view: View;
  /** The data whose posterior became this prior. */
  priorFrom?: Source;
}

export type Source =
  /** A document or a file, whole or in part. A selection of nothing is one that an edit has destroyed. */
  | { kind: 'resource'; uri: string; selection?: Span[] }
  /** Text with no document behind it, as from the terminal. */
  | { kind: 'text'; label: string; text: string }
  | { kind: 'summary'; summary: Partial<TypedSummary> };
