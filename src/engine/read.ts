import { chooseColumns, type Choice, type Chosen } from '../data/columns/choose';
import { showsTime } from '../data/columns/names';
import { Planner } from '../data/columns/plan';
import { orThrow, Refused, Scope } from '../data/columns/scope';
import { pickTable } from '../data/parts';
import type { Plan, Reduced } from '../data/plan';
import type { Reader, Rows } from '../data/reader';
import type { Table } from '../data/table';
import { byName, type Settings } from '../inference/settings';
import type { Model, Options } from '../models/model';
import { mainRole } from '../protocol/declaration';
import type { ColumnInfo, Reading } from '../protocol/reading';
import { FILE_COLUMN, type Control, type Request } from '../protocol/request';
import { isRefusal, refuse, type Note, type Refusal } from '../protocol/result';
import { checkOptions } from './request';
import { withExactRanks } from './second-pass';
import { reduceNothing, reduceTyped } from './typed';

/** A request taken as far towards a fit as it will go. */
export interface DataRead extends Partial<Omit<Planned, 'plan' | 'notes'>> {
  options: Options;
  /** A fault in the options. The data is read all the same when it is wanted for display, as it suggests values. */
  fault?: Refusal;
  reading?: Reading;
  reduced: Reduced | Refusal;
}

/** A table, and what a request asks of it. */
export interface Planned {
  table: Table;
  /** With those that the request prepares. */
  columns: ColumnInfo[];
  chosen: Chosen;
  plan: Plan | Refusal;
  notes: Note[];
  /** The measured inputs that formulas of columns name. */
  inputsUsed?: string[];
}

/** After these, a table that the start of the data does not show may be the one that is meant. */
const WIDEN_SEARCH = ['second-table', 'unknown-column', 'no-such-table'];

/** Checks the options, chooses the table and its columns, and reduces the data. For display, it keeps at least a sample. */
export async function readData(
  reader: Reader,
  model: Model,
  request: Request,
  purpose: 'result' | 'display',
  control: Control,
): Promise<DataRead> {
  const { options, refusal: fault } = checkOptions(model, request.options);
  if (fault && purpose === 'result') return { options, fault, reduced: fault };
  const { data, format = {} } = request;
  if (model.roles.length === 0) return { options, fault, reduced: reduceNothing() };
  const typed = model.typed?.(options);
  if (typed && data && 'summary' in data && data.summary.n !== undefined)
    return {
      options,
      fault,
      reduced: refuse('bad-request', 'Both a tally and a summary were given in place of data. Keep one.'),
    };
  if (typed) return { options, fault, reduced: isRefusal(typed) ? typed : reduceTyped(model, typed) };
  if (!data)
    return {
      options,
      fault,
      reduced: refuse(
        'bad-request',
        'A request needs "data": { text }, { file }, { files }, { arrays } or { summary }.',
      ),
    };
  if ('summary' in data) return { options, fault, reduced: reduceTyped(model, data.summary) };

  // The cheap reading comes first. A wider search for tables, and censored cells, each earn one more try.
  const effort = { isThorough: false, censors: false };
  for (;;) {
    const planned = await planRequest(reader, model, { ...request, data }, options, control, effort);
    let reduced = isRefusal(planned) ? planned : planned.plan;
    if (!isRefusal(planned) && !isRefusal(planned.plan)) {
      const wantsValues = (purpose === 'display' || options.first !== undefined) && planned.plan.keep === 'moments';
      const plan: Plan = wantsValues ? { ...planned.plan, keep: 'sample' } : planned.plan;
      const first = await reader.reduce(planned.table, plan, format, control);
      const reread = (windows: Plan['windows']): Promise<Reduced | Refusal> =>
        reader.reduce(planned.table, { ...plan, keep: 'moments', trace: undefined, windows }, format, control);
      const outcome = isRefusal(first) || fault ? first : await withExactRanks(first, model, options, reread);
      if (!isRefusal(outcome))
        return {
          ...planned,
          options,
          fault,
          reading: outcome.reading,
          reduced: { ...outcome, notes: [...planned.notes, ...outcome.notes] },
        };
      reduced = outcome;
    }
    const { code } = (reduced as Refusal).reason;
    if (!effort.isThorough && WIDEN_SEARCH.includes(code) && (format.section || !format.lines))
      effort.isThorough = true;
    else if (!effort.censors && code === 'censored-cell' && mainRole(model).censors) effort.censors = true;
    else
      return {
        ...(!isRefusal(planned) && { ...planned, reading: planned.table.reading }),
        options,
        fault,
        reduced: reduced as Refusal,
      };
  }
}

/** Opens the data, and plans a pass over the table that is meant. No row beyond the first few is read. */
export async function planRequest(
  reader: Reader,
  model: Model,
  request: Request & { data: Rows },
  options: Options,
  control: Control,
  { isThorough = false, censors = false }: { isThorough?: boolean; censors?: boolean } = {},
): Promise<Planned | Refusal> {
  const tables = await reader.open(request.data, request.format ?? {}, control, {
    isThorough,
    areRuns: model.comparesRuns,
  });
  if (isRefusal(tables)) return tables;
  const plans = new Map(tables.map((table) => [table, planTable(model, request, options, table, censors)]));
  const picked = pickTable(tables, request.format ?? {}, (table) => {
    const plan = plans.get(table)?.plan;
    return !isRefusal(plan) || !['unknown-column', 'no-numbers'].includes(plan.reason.code);
  });
  if (isRefusal(picked)) return picked;
  const planned = plans.get(picked.table) as Planned;
  return { ...planned, notes: [...picked.notes, ...planned.notes] };
}

function planTable(
  model: Model,
  { columns: given = {}, prepare: steps = {} }: Request,
  options: Options,
  table: Table,
  censors: boolean,
): Planned {
  const known = { table, columns: table.columns, chosen: {}, notes: [] };
  try {
    const scope = new Scope(
      table.columns,
      steps,
      new Map([...byName((options as Settings).given)].map(([name, { value }]) => [name, value])),
    );
    const { columns } = Object.assign(known, { columns: scope.columns });
    const selected = table.selected?.map((index) => table.columns[index].name);
    const choose = (hints: object = {}, asked = given): Choice | Refusal =>
      chooseColumns(model, asked, { columns, original: table.columns, selected, ...hints });
    const choice = orThrow(model.choose ? model.choose(choose, given, options, columns) : choose());
    known.chosen = choice.chosen;
    const planner = new Planner(model, scope, choice, steps);
    const plan = planner.plan(censors);
    const keep = choice.chosen.count || choice.chosen.pair ? 'rows' : model.needs;
    const trace = model.options.some(({ name }) => name === 'independent') ? orderOf(table, plan, options) : undefined;
    return {
      ...known,
      plan: { ...plan, keep, comoments: model.comoments, trace },
      notes: [...choice.notes, ...planner.notes],
      inputsUsed: [...scope.inputsUsed],
    };
  } catch (error) {
    if (error instanceof Refused) return { ...known, plan: error.refusal };
    throw error;
  }
}

/** The order of the rows can be time in a log, in a lone column, and beside a column that shows it. */
function orderOf(
  { columns, reading }: Table,
  { series, stack }: Omit<Plan, 'keep'>,
  { independent }: Options,
): Plan['trace'] {
  if (independent === false) return 'time';
  if (stack) return undefined;
  const hasClock = columns.some((column, i) => showsTime(column) && series[0].position !== i + 1);
  return reading.layout === 'log' || columns.filter(({ name }) => name !== FILE_COLUMN).length === 1 || hasClock
    ? 'time'
    : 'unknown';
}
