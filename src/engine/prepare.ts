import type { Model, Options } from '../models/model';
import type { Keep } from '../numeric/summary';
import type { ColumnInfo, Reading } from '../result/reading';
import type { Control, Request } from '../result/request';
import { isRefusal, refuse, type Refusal } from '../result/result';
import { chooseColumns, planColumns, rowNumberNotes, type Chosen } from './columns';
import { checkOptions } from './options';
import type { Reduced } from './read/plan';
import type { Reader } from './read/reader';
import { isData } from './request';
import { reduceTyped } from './typed';

/** A request taken as far towards a fit as it will go. */
export interface Prepared {
  options: Options;
  /** A fault in the options. The data is read all the same when it is wanted for display, as it suggests values. */
  fault?: Refusal;
  columns: ColumnInfo[];
  chosen: Chosen;
  reading?: Reading;
  reduced: Reduced | Refusal;
}

/** Checks the options, chooses the columns and reduces the data. For display, it keeps at least a sample. */
export async function prepare(
  reader: Reader,
  model: Model,
  request: Request,
  purpose: 'result' | 'display',
  control: Control,
): Promise<Prepared> {
  const { options, refusal: fault } = checkOptions(model, request.options);
  const start = { options, fault, columns: [], chosen: {} };
  if (fault && purpose === 'result') return { ...start, reduced: fault };

  const { data } = request;
  const typed = model.typed?.(options);
  if (typed && isData(data) && 'summary' in data && data.summary.n !== undefined) {
    return {
      ...start,
      reduced: refuse('bad-request', 'Both a tally and a summary were given in place of data. Keep one.'),
    };
  }
  if (typed) return { ...start, reduced: isRefusal(typed) ? typed : reduceTyped(model, typed) };
  if (!isData(data)) {
    return {
      ...start,
      reduced: refuse('bad-request', 'The data must be { text }, { file }, { arrays } or { summary }.'),
    };
  }
  if ('summary' in data) return { ...start, reduced: reduceTyped(model, data.summary) };

  const table = await reader.open(data, request.format ?? {}, control);
  if (isRefusal(table)) return { ...start, reduced: table };
  const opened = { ...start, columns: table.columns, reading: table.reading };
  const chosen = chooseColumns(model, request.columns ?? {}, table);
  if (isRefusal(chosen)) return { ...opened, reduced: chosen };
  const planned = planColumns(model, chosen, options, table.columns);
  if (isRefusal(planned)) return { ...opened, chosen, reduced: planned };

  const wantsValues = purpose === 'display' || options.first !== undefined;
  const keep: Keep = wantsValues && model.needs === 'moments' ? 'sample' : model.needs;
  const reduced = await reader.reduce(table, { ...planned, keep, comoments: model.comoments ?? false }, control);
  if (isRefusal(reduced)) return { ...opened, chosen, reduced };
  const notes = [...rowNumberNotes(planned, table.columns), ...reduced.notes];
  return { ...opened, chosen, reduced: { ...reduced, notes }, reading: reduced.reading };
}
