import type { Keep, Summary } from '../../numeric/summary';
import type { Accepts } from '../../result/declaration';
import type { Reading } from '../../result/reading';
import type { Note } from '../../result/result';

/** What one pass over a table should reduce. Columns are indices from 0. */
export interface Plan {
  series: { role: string; column: number | 'row-number'; accepts?: Accepts }[];
  by?: number;
  keep: Keep;
  comoments: boolean;
}

/** What the pass gives. There is at least one group, and each has at least one row. */
export interface Reduced {
  groups: Summary[];
  reading: Reading;
  notes: Note[];
}
