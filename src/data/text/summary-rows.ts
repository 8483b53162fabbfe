import { mergeMoments, momentsOf, type Moments } from '../../numeric/moments';
import { readCell } from '../cells/cell';
import type { Statistic } from '../cells/summary-words';
import { valueIn, type Syntax } from '../cells/syntax';
import { convert } from '../cells/units';
import type { Batch, SummaryRow } from '../batch';

/** The values of one column over consecutive rows. Only a short stretch keeps them, for its median. */
export interface Stretch extends Moments {
  values?: number[];
}

const LONGEST_KEPT = 5000;
/** The relative error that summing in another order may leave. */
const ROUNDING = 1e-12;
const EMPTY: Stretch = { ...momentsOf(new Float64Array(0)), values: [] };

/** For each slot: the stretch before each summary row of a batch, and the one after the last. */
export function stretchesOf(batch: Batch): Stretch[][] {
  const { summaries } = batch.findings;
  return batch.wanted.slots.map((_, slot) => {
    const column = batch.column(slot);
    return [...summaries, undefined].map((summary, i) => {
      const before = summaries[i - 1] as SummaryRow | undefined;
      const start = before ? before.row + +before.tentative : 0;
      // The open end of an interval is infinite by now, and is as absent from a total as any other gap.
      return stretchOf(column.subarray(start, summary?.row).filter(Number.isFinite));
    });
  });
}

/** Checks summary rows against the rows above them: all of these, or those since the last block of summary rows. */
export class Audit {
  private all: Stretch[];
  private block: Stretch[];
  /** A summary row has closed the block, so the next value starts another. */
  private isClosed = false;

  constructor(private readonly syntaxes: Syntax[]) {
    this.all = this.block = syntaxes.map(() => EMPTY);
  }

  /** Takes in the next rows: a stretch for each slot. */
  add(stretches: Stretch[]): void {
    if (stretches.every(({ n }) => n === 0)) return;
    this.all = this.all.map((stretch, slot) => join(stretch, stretches[slot]));
    this.block = this.isClosed ? stretches : this.block.map((stretch, slot) => join(stretch, stretches[slot]));
    this.isClosed = false;
  }

  /** Whether the next row is what its label says. A tentative one that is not is taken in as data. */
  check({ cells, statistic, tentative, isUnlabelled }: SummaryRow): boolean {
    const claims = cells.map((text, slot) => claimIn(text, this.syntaxes[slot]));
    // Below a total with no label, a spread may follow with none either.
    const statistics: Statistic[] = isUnlabelled && this.isClosed ? [statistic, 'spread'] : [statistic];
    const holds =
      statistic === 'other' ||
      claims.every((claim, slot) => {
        const above = [this.block[slot], this.all[slot]].filter(({ n }) => n > +tentative);
        const candidates = above.flatMap((stretch) => statistics.flatMap((each) => valuesOf(each, stretch)));
        return !claim || candidates.some((value) => matches(claim, value));
      });
    if (tentative && !(holds && claims.some(Boolean))) {
      this.add(
        claims.map((claim) => (claim && !Number.isNaN(claim.value) ? stretchOf(Float64Array.of(claim.value)) : EMPTY)),
      );
      return false;
    }
    this.isClosed = true;
    return holds;
  }
}

/** A cell's value, and half a unit of its last printed digit. */
interface Claim {
  value: number;
  slack: number;
}

/** The tolerance comes from the claim alone, so a statistic that is not finite matches nothing. */
function matches({ value, slack }: Claim, statistic: number): boolean {
  return Math.abs(statistic - value) <= slack + ROUNDING * Math.abs(value);
}

/** Undefined if the cell claims nothing. */
function claimIn(text: string, syntax: Syntax): Claim | undefined {
  const cell = readCell(text);
  if (cell.kind !== 'number') return cell.kind === 'unreadable' ? { value: NaN, slack: 0 } : undefined;
  const decimals = new RegExp(`[${syntax.mark}](\\d+)`).exec(text)?.[1].length ?? 0;
  const exponent = Number(/\d[eE]([-+]?\d+)/.exec(text)?.[1] ?? 0);
  const half = 0.5 * 10 ** (exponent - decimals);
  // A count or a variance is often printed without the column's unit.
  if (cell.unit === '') return { value: cell[syntax.mark], slack: half };
  return { value: valueIn(cell, syntax), slack: convert(half, cell.unit, syntax.unit ?? cell.unit) };
}

/** What a label may stand for: a spread has an n and an n − 1 form. */
function valuesOf(statistic: Statistic, stretch: Stretch): number[] {
  const { n, mean, squares, sum, min, max, values } = stretch;
  const variances = [squares / (n - 1), squares / n];
  switch (statistic) {
    case 'sum':
      return [sum];
    case 'count':
      return [n];
    case 'mean':
      return [mean];
    case 'min':
      return [min];
    case 'max':
      return [max];
    case 'variance':
      return variances;
    case 'sd':
      return variances.map(Math.sqrt);
    case 'se':
      return variances.map((variance) => Math.sqrt(variance / n));
    case 'other':
      return [];
    case 'margin':
      return [sum, mean];
    case 'spread':
      return (['sd', 'se', 'variance'] as const).flatMap((each) => valuesOf(each, stretch));
    case 'median': {
      const sorted = Float64Array.from(values ?? []).sort();
      return [(sorted[(n - 1) >> 1] + sorted[n >> 1]) / 2];
    }
  }
}

function stretchOf(values: Float64Array): Stretch {
  return { ...momentsOf(values), values: values.length <= LONGEST_KEPT ? Array.from(values) : undefined };
}

function join(a: Stretch, b: Stretch): Stretch {
  const values = a.values && b.values && a.n + b.n <= LONGEST_KEPT ? a.values.concat(b.values) : undefined;
  return { ...mergeMoments(a, b), values };
}
