import type { Plan, Reduced } from '../data/plan';
import type { Model, Options } from '../models/model';
import { isSampled, type Summary } from '../numeric/summary';
import { valueOfRank } from '../numeric/tally';
import { isWithin, windowEdges } from '../numeric/windows';
import { isRefusal, type Refusal } from '../protocol/result';

/** In the sample's standard errors. The first is nearly always enough, and the last takes every value. */
const MARGINS = [4.5, 40, Infinity];

const exact = new WeakMap<Reduced, { key: string; reduced: Reduced }>();

/** Where only a sample was kept and the model wants exact order statistics, a second pass tallies the values near them. */
export async function withExactRanks(
  first: Reduced,
  model: Model,
  options: Options,
  reread: (windows: Plan['windows']) => Promise<Reduced | Refusal>,
): Promise<Reduced | Refusal> {
  const sampled = first.groups.filter((summary) => isSampled(summary) && !summary.tally);
  if (!model.windows || sampled.length === 0) return first;
  const key = JSON.stringify([model.id, options]);
  if (exact.get(first)?.key === key) return exact.get(first)?.reduced ?? first;

  let tallies = new Map<Summary, Summary['tally']>();
  for (const margin of MARGINS) {
    const wanted = sampled.map((summary) => model.windows?.(summary, options, margin) ?? { stretches: [], ranks: [] });
    const edges = wanted.map(({ stretches }) => windowEdges(stretches));
    const second = await reread(sampled.map(({ group }, i) => [group, edges[i]]));
    if (isRefusal(second)) return second;
    tallies = new Map(
      sampled.map((summary) => [summary, second.groups.find(({ group }) => group === summary.group)?.tally]),
    );
    const holds = [...tallies.values()].every(
      (tally, i) => tally && wanted[i].ranks.every((rank) => isWithin(edges[i], valueOfRank(tally, rank) ?? NaN)),
    );
    if (holds) break;
  }
  const reduced = {
    ...first,
    groups: first.groups.map((summary) => ({ ...summary, tally: tallies.get(summary) ?? summary.tally })),
  };
  exact.set(first, { key, reduced });
  return reduced;
}
