import type { PassedOver, Reading, UsedColumn } from '../../result/reading';
import { refuse, type Refusal } from '../../result/result';
import { grouped } from '../../result/words';
import { passOver } from '../../table/asides';
import { LIMITS } from '../../table/limits';
import { lineOf, type Run } from './excerpt';
import { Groups, shift } from './groups';
import { rejection } from './messages';
import { noNumbers } from './open';
import { groupNotes, readingNotes } from './notes';
import { PREVIEW_ROWS, type Part, type Recipe } from './part';
import type { Plan, Reduced } from './plan';
import type { Table } from './table';

/** The distinct columns that a plan reads as numbers. Their places here are the slots of its batches. */
export function slotsOf({ series }: Plan): number[] {
  return [...new Set(series.flatMap(({ column }) => (column === 'row-number' ? [] : [column])))];
}

export function recipeOf(plan: Plan): Recipe {
  const slots = slotsOf(plan);
  const series = plan.series.map(({ column, accepts }) => ({
    slot: column === 'row-number' ? undefined : slots.indexOf(column),
    accepts,
  }));
  return { series, keep: plan.keep, comoments: plan.comoments };
}

/** Puts the parts of one pass together, in order, into what the plan asked for. */
export class Gathering {
  private readonly groups: Groups;
  private readonly passedOver: PassedOver[];
  private readonly preview: Reading['preview'] = [];
  private span?: [number, number];

  constructor(
    private readonly table: Table,
    private readonly plan: Plan,
    private readonly runs: Run[],
    mostRows: number = 0,
  ) {
    const keepsAll =
      plan.keep === 'rows' && plan.by === undefined && mostRows * plan.series.length <= LIMITS.keptValues;
    this.groups = new Groups(recipeOf(plan), keepsAll ? mostRows : 0);
    this.passedOver = table.reading.passedOver.map((item) => ({ ...item }));
  }

  /** Adds a part that starts at the line with this index. Refuses a value that is not accepted, or a limit passed. */
  async add(part: Part, firstIndex: number, signal?: AbortSignal): Promise<Refusal | undefined> {
    const { table, plan, groups, runs } = this;
    const inDocument = (line: number): number => lineOf(runs, firstIndex + line);
    if (part.rejected) {
      const { series, line, value } = part.rejected;
      const place = `${table.layout === 'given' ? 'row' : 'line'} ${inDocument(line)}`;
      return rejection(plan.series[series], this.used()[series].name, value, place, inDocument(line));
    }
    for (const item of part.findings.passedOver) {
      passOver(this.passedOver, { ...item, line: inDocument(item.line), lastLine: inDocument(item.lastLine) });
    }
    for (const { line, cells } of part.preview.slice(0, PREVIEW_ROWS - this.preview.length)) {
      const numbered = cells.map((cell, i) =>
        plan.series[i]?.column === 'row-number' ? this.preview.length + 1 : cell,
      );
      this.preview.push({ line: inDocument(line), cells: numbered });
    }
    if (part.span) this.span = [this.span?.[0] ?? inDocument(part.span[0]), inDocument(part.span[1])];
    if (part.kept && runs.length === 1) shift(part.kept.lines, inDocument(0));
    else if (part.kept) part.kept.lines = part.kept.lines.map(inDocument);

    if (part.groups.labels.length <= LIMITS.groups) await groups.add(part, signal);
    if (Math.max(groups.count, part.groups.labels.length) > LIMITS.groups) {
      const [name, most] = [table.columns[plan.by ?? 0].name, grouped(LIMITS.groups)];
      return refuse(
        'too-many-groups',
        `"${name}" has more than ${most} different values, which is too many to group by.`,
      );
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

  /** `units` are those that the cells of each slot carry. */
  async finish(units: (string | undefined)[], leftOut: PassedOver[], signal?: AbortSignal): Promise<Reduced | Refusal> {
    const { table, plan, groups, preview, span } = this;
    const used = this.used(units);
    if (groups.complete === 0) {
      const names = used.filter(({ position }) => position).map(({ name }) => `"${name}"`);
      const where = names.length > 1 ? `: no row has a value in each of ${names.join(', ')}` : ` in ${names[0]}`;
      return noNumbers(groups.rows > 0 ? where : '');
    }
    const names = used
      .slice(0, plan.series.length)
      .map(({ role, name, unit }) => ({ role, name, ...(unit && { unit }) }));
    const summaries = await groups.summaries(names, signal);
    for (const item of leftOut) passOver(this.passedOver, item);
    const passedOver = this.passedOver.sort((a, b) => a.line - b.line);
    const reading: Reading = {
      ...table.reading,
      lines: span,
      used,
      skipped: groups.rows - groups.complete,
      passedOver,
      preview,
    };
    return { groups: summaries, reading, notes: [...readingNotes(reading), ...groupNotes(summaries)] };
  }

  private used(units: (string | undefined)[] = []): UsedColumn[] {
    const { table, plan } = this;
    const slots = slotsOf(plan);
    const roles = [...plan.series, ...(plan.by === undefined ? [] : [{ role: 'by', column: plan.by }])];
    return roles.map(({ role, column }, i) => {
      if (column === 'row-number') return { role, name: 'Row' };
      const unit = i < plan.series.length && (units[slots.indexOf(column)] || table.columns[column].unit);
      return { role, name: table.columns[column].name, position: column + 1, ...(unit && { unit }) };
    });
  }
}
