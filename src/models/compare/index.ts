import type { Choice } from '../../data/columns/choose';
import type { ColumnInfo } from '../../protocol/reading';
import { FILE_COLUMN, type Columns } from '../../protocol/request';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import { withoutUnit } from '../../protocol/words';
import type { Chooser, Model } from '../model';
import { INDEPENDENT } from '../series';
import { compareRuns, medianOf } from './fit';
import { changesPlot, compareWorking, runsPlot } from './plots';

export const compare: Model = {
  id: 'compare',
  title: 'Compare runs',
  description: 'The change in the median from one run or build to the next, for each benchmark and overall',
  intervals: 'confidence',
  roles: [
    { name: 'x', label: 'Measure' },
    {
      name: 'each',
      label: 'For each',
      holds: 'What to compare separately, such as a benchmark',
      absent: 'allowed',
      divides: true,
      inferred: false,
    },
  ],
  options: [INDEPENDENT],
  quantities: { median: { label: 'Median', unitPower: 1 } },
  needs: 'rows',
  comparesRuns: true,
  suits: (columns) => columns.some(({ name }) => name === FILE_COLUMN || name === 'command'),
  choose,
  fit: medianOf,
  fitTogether: compareRuns,
  tiesGroups: () => true,
  plots: () => [],
  groupPlots: (groups, _, joint) => [...changesPlot(joint, groups[0].options.level), ...runsPlot(groups)],
  working: compareWorking,
};

const TIME = /^(?:[nµum]?s(?:ec)?(?:\/op)?|times?|real_time|elapsed|duration|latency|wall\w*|seconds)$/i;
const BENCHMARK = /^(?:benchmark|bench|name|test|case|workload|query)$/i;

/** By the file or the command, for each benchmark, and of the time, unless the request says otherwise. */
function choose(usual: Chooser, given: Columns, _: unknown, columns: ColumnInfo[]): Choice | Refusal {
  const named = Object.values(given);
  const free = columns.filter(({ name }, i) => !named.includes(name) && !named.includes(i + 1));
  const labels = free.filter(({ numeric, holds }) => !numeric && !holds);
  const sole = (candidates: ColumnInfo[]): string | undefined =>
    candidates.length === 1 ? candidates[0].name : undefined;
  const isBenchmark = ({ name }: ColumnInfo): boolean => BENCHMARK.test(name);
  const by =
    given.by ??
    [FILE_COLUMN, 'command'].find((name) => labels.some((column) => column.name === name)) ??
    sole(labels.filter((column) => !isBenchmark(column))) ??
    sole(labels);
  if (by === undefined) {
    const fixes = free
      .filter(({ distinct, seen }) => 2 * distinct <= seen)
      .slice(0, 8)
      .map(({ name }) => ({ label: name, columns: { by: name } }));
    return refuse(
      'which-column',
      'A comparison needs two files, or a column that says which run each row belongs to.',
      { fixes },
    );
  }
  const others = labels.filter(({ name }) => name !== by);
  const each =
    'each' in given
      ? given.each
      : (others.find((column) => isBenchmark(column) || column.name === 'command')?.name ??
        (by === FILE_COLUMN ? sole(others.filter(({ distinct, seen }) => distinct < seen)) : undefined));
  const times = free.filter(
    ({ name, numeric, unit = '' }) => numeric && (TIME.test(withoutUnit(name)) || TIME.test(unit)),
  );
  const choice = usual({}, { ...given, by, each: each ?? null });
  return isRefusal(choice) && choice.reason.code === 'which-column' && times.length > 0
    ? usual({}, { ...given, by, each: each ?? null, x: times[0].name })
    : choice;
}
