import { min } from 'd3-array';
import type { Expression } from '../../formula/expression';
import { momentsOf } from '../../numeric/moments';
import { withFrequencies, type Summary } from '../../numeric/summary';
import type { Accepts } from '../../protocol/declaration';
import type { ColumnInfo, PassedOver, Reading, UsedColumn } from '../../protocol/reading';
import type { Format } from '../../protocol/request';
import { isRefusal, refuse, type Note, type Refusal } from '../../protocol/result';
import { grouped } from '../../protocol/words';
import { printTime, timeKindOf, unwrapClock } from '../cells/time';
import { LIMITS } from '../limits';
import { slotIn, type Plan, type Reduced } from '../plan';
import type { Table } from '../table';
import { movedStretch, passOver } from '../text/non-data';
import { askAboutCodes, mergeCodeChecks, type CodeCheck } from './codes';
import { Groups } from './groups';
import { labelNotes } from './labels';
import { PREVIEW_ROWS, type Chunk } from './reducer';

/** From a chunk's lines to the source's. A number is what to add to each. */
type LineMap = number | ((line: number) => number);

const DEMANDS: Record<Accepts, string> = {
  count: 'counts: whole numbers that are not negative',
  positive: 'numbers above zero',
  binary: 'only 0 and 1',
};

/** Puts the chunks of one pass together, in order, into what the plan asked for. */
export class Merger {
  /** What the source adds as it learns it: the unit of each slot, its notes, and how it was read. */
  readonly units: (string | undefined)[] = [];
  readonly notes: Note[] = [];
  readonly reading: Reading;
  /** All rows so far, complete or not. */
  private rows = 0;
  private filtered = 0;
  private readonly groups: Groups;
  private readonly codes: (CodeCheck | undefined)[] = [];

  constructor(
    private readonly table: Table,
    private readonly plan: Plan,
    private readonly format: Format,
  ) {
    this.groups = new Groups(plan);
    this.reading = { ...table.reading, passedOver: table.reading.passedOver.map((item) => ({ ...item })), preview: [] };
  }

  /** A source that knows its number of rows spares them a second copy. */
  expect(rows: number): void {
    const { keep, keys, stack, series } = this.plan;
    if (keep === 'rows' && !keys?.length && !stack && rows * series.length <= LIMITS.keptValues)
      this.groups.room = rows;
  }

  passOver(stretch: PassedOver): void {
    passOver(this.reading.passedOver, stretch);
  }

  /** Refuses a value that is not accepted, or a limit passed. */
  async add(chunk: Chunk, lines: LineMap, signal?: AbortSignal): Promise<Refusal | undefined> {
    const { plan, groups, reading } = this;
    const lineOf = typeof lines === 'number' ? (line: number): number => line + lines : lines;
    if (chunk.rejected) return this.reject({ ...chunk.rejected, line: lineOf(chunk.rejected.line) });
    for (const item of chunk.findings.passedOver) this.passOver(movedStretch(item, lineOf));
    for (const { line, cells } of chunk.preview.slice(0, PREVIEW_ROWS - reading.preview.length))
      reading.preview.push({ line: lineOf(line), cells });
    chunk.codes.forEach((own, slot) => {
      const check = own && { ...own, suspects: own.suspects.map(({ value, line }) => ({ value, line: lineOf(line) })) };
      const known = this.codes[slot];
      this.codes[slot] = known && check ? mergeCodeChecks(known, check) : check;
    });
    if (chunk.span) reading.lines = [reading.lines?.[0] ?? lineOf(chunk.span[0]), lineOf(chunk.span[1])];
    if (chunk.kept && typeof lines === 'number') shift(chunk.kept.lines, lines);
    else if (chunk.kept) chunk.kept.lines = chunk.kept.lines.map(lineOf);
    chunk.extremeLines = chunk.extremeLines.map((line) => (line < 0 ? 0 : lineOf(line)));
    this.rows += chunk.rows;
    this.filtered += chunk.filtered;

    if (chunk.groups.length <= LIMITS.groups) await groups.add(chunk, signal);
    if (Math.max(groups.count, chunk.groups.length) > LIMITS.groups) {
      const message = `"${plan.keys?.[0].name}" has more than ${grouped(LIMITS.groups)} different values, which is too many to group by.`;
      return refuse('too-many-groups', message);
    }
    if (plan.keep === 'rows' && groups.complete * plan.series.length > LIMITS.keptValues) {
      const most = grouped(Math.floor(LIMITS.keptValues / plan.series.length));
      return refuse(
        'too-many-rows',
        `This model holds every row in memory, and takes at most ${most}. Read a range of lines.`,
      );
    }
    return undefined;
  }

  async finish(signal?: AbortSignal): Promise<Reduced | Refusal> {
    const { table, plan, groups, filtered } = this;
    if (groups.complete === 0) return this.refuseEmpty();
    const doubts = this.codes.flatMap((check, slot) => {
      const { name } = table.columns[plan.slots[slot].column];
      return (check && askAboutCodes(check, name, this.format.missing, (line) => this.placeOf(line))) ?? [];
    });
    const question = doubts.find(isRefusal);
    if (question) return question;

    const used = plan.series.map(({ role, name, position, value, errorOf, from, unit }) => {
      const column = this.columnIn(value);
      const time = timeKindOf(column);
      const own = time ? (time === 'date' ? 'days' : 's') : this.units[slotIn(value) ?? -1] || column?.unit || unit;
      return {
        role,
        name,
        ...(position && { position }),
        ...(own && { unit: own }),
        ...(errorOf !== undefined && { errorOf, from }),
      };
    });
    const summaries = await groups.summaries(used, signal);
    const origins = this.measureTimesFromEarliest(summaries);
    const weighted = summaries.map(withFrequencies).filter(({ n }) => n > 0);
    if (weighted.length === 0) return refuse('no-numbers', 'Every count is zero, so there are no values.');
    const keys = plan.keys?.map(({ role, name, position }): UsedColumn => ({
      role,
      name,
      ...(position && { position }),
    }));
    const reading: Reading = {
      ...this.reading,
      used: [...used, ...(keys ?? [])],
      skipped: this.rows - groups.complete - filtered,
      ...(plan.where && { filtered }),
      passedOver: this.reading.passedOver.sort((a, b) => a.line - b.line),
    };
    const notes = [...labelNotes(reading, summaries), ...this.notes, ...(doubts as Note[]), ...origins];
    return { groups: weighted, reading, notes };
  }

  /** Dates and times as the x of a line or a curve count from the earliest. */
  private measureTimesFromEarliest(summaries: Summary[]): Note[] {
    const { plan, reading } = this;
    const index = plan.series.findIndex(({ role }) => role === 'x');
    const holds = index < 0 ? undefined : timeKindOf(this.columnIn(plan.series[index].value));
    if (!holds || !plan.series.some(({ role }) => role === 'y')) return [];
    const all = summaries.map(({ series }) => series[index]);
    if (holds === 'clock') for (const { values } of all) unwrapClock(values);
    const origin = min(all, ({ values }) => min(values)) ?? 0;
    for (const series of all) Object.assign(series, momentsOf(shift(series.values, -origin)));
    for (const { cells } of reading.preview) if (typeof cells[index] === 'number') cells[index] -= origin;
    const message = `${all[0].name} counts ${holds === 'date' ? 'days' : 'seconds'} from ${printTime(origin, holds)}.`;
    return [{ code: 'time-origin', message }];
  }

  private reject({ index, line, value }: NonNullable<Chunk['rejected']>): Refusal {
    const { series, checks = [] } = this.plan;
    const { role, name, accepts } = [...series, ...checks][index];
    const place = this.placeOf(line);
    if (!Number.isFinite(value)) {
      const what = role === 'error' ? `The error from "${name}"` : `"${name}"`;
      const message = `${what} has no value on ${place}: a division by zero, perhaps, or the logarithm or root of a negative number. Change the formula, or leave such rows out with a filter.`;
      return refuse('no-value', message, { line });
    }
    if (role === 'error') {
      const fixes = [{ label: 'Use no error bars', columns: { sigma: null }, prepare: { errors: { [name]: null } } }];
      return refuse('bad-error', `The error of "${name}" is ${value} on ${place}, but an error must be above zero.`, {
        line,
        fixes,
      });
    }
    const message = `"${name}" has ${value} on ${place}, but as ${role} it must hold ${DEMANDS[accepts ?? 'positive']}.`;
    return refuse('value-not-accepted', message, { line });
  }

  private refuseEmpty(): Refusal {
    const { where, series } = this.plan;
    if (where && this.filtered > 0) {
      const fixes = [{ label: 'Drop the filter', prepare: { where: '' } }];
      return refuse('no-rows', `The filter "${where.text}" keeps no row of the ${grouped(this.rows)}.`, { fixes });
    }
    const names = series.filter(({ errorOf }) => errorOf === undefined).map(({ name }) => `"${name}"`);
    const detail = names.length > 1 ? `: no row has a value in each of ${names.join(', ')}` : ` in ${names[0]}`;
    return noNumbers(this.rows > 0 ? detail : '');
  }

  /** The column that an expression takes as it is, if it does. */
  private columnIn(value: Expression): ColumnInfo | undefined {
    return this.table.columns[this.plan.slots[slotIn(value) ?? -1]?.column];
  }

  private placeOf(line: number): string {
    return `${this.reading.layout === 'given' ? 'row' : 'line'} ${line}`;
  }
}

export function noNumbers(detail: string = ''): Refusal {
  return refuse('no-numbers', `No numbers were found${detail}.`);
}

function shift<T extends Float64Array | Uint32Array>(values: T, by: number): T {
  for (let i = 0; i < values.length; i++) values[i] += by;
  return values;
}
