import type { PassedOver } from '../../result/reading';
import type { Control } from '../../result/request';
import { isRefusal, refuse, type Refusal } from '../../result/result';
import { grouped } from '../../result/words';
import { syntaxOf, type Evidence, type Sighting, type Surroundings, type Syntax } from '../../table/cells/syntax';
import { LIMITS } from '../../table/limits';
import type { SummaryRow, Trouble } from '../../table/scan/batch';
import { Audit } from './audit';
import { lineOf } from './excerpt';
import { Gathering, recipeOf, slotsOf } from './gathering';
import { doubtRefusal, fatalRefusal, troubleRefusal } from './messages';
import { pooledNote, skippedNote, summaryNote } from './notes';
import { moveEvidence } from './open';
import type { Plan, Reduced } from './plan';
import type { TextTable } from './table';
import type { Harvest, Job } from './tasks';

/** Reads a job's ranges, in order. */
export type Harvests = (job: Omit<Job, 'rangeBytes'>) => AsyncIterable<Harvest>;

/** Beyond this many unreadable rows, a refusal does not wait for their exact number. */
const MOST_COUNTED = 1000;

/**
 * Reduces a text. One pass is the rule. It starts again when late evidence changes how a column is read, and when
 * it meets summary rows, since checking those takes sums that an ordinary pass does not pay for.
 */
export class Pass {
  private readonly slots: number[];
  private readonly surroundings: Surroundings;
  private evidence: Evidence[];
  private audits = false;
  /** The positions of the rows whose labels mention a total, and that turned out to be one. */
  private totals: number[] = [];

  constructor(
    private readonly table: TextTable,
    private readonly plan: Plan,
    private readonly harvests: Harvests,
    private readonly control: Control,
  ) {
    const { found, format, reading } = table;
    this.slots = slotsOf(plan);
    this.evidence = this.slots.map((column) => found.evidence[column]);
    const proven = new Set(
      found.evidence.flatMap(({ proof }, i) => (proof && found.columns[i].numeric ? [proof.mark] : [])),
    );
    this.surroundings = { given: format.decimal, semicolons: reading.separator === ';', proven: [...proven] };
  }

  async run(): Promise<Reduced | Refusal> {
    for (;;) {
      const outcome = await this.attempt();
      if (outcome) return outcome;
    }
  }

  /** Undefined if what it learnt calls for another attempt. */
  private async attempt(): Promise<Reduced | Refusal | undefined> {
    const { table, plan, control, audits } = this;
    const { rows, format, found, footer } = table;
    const assumed = this.syntaxes();
    const columns = this.slots.map((column, slot) => ({ column, syntax: assumed[slot] }));
    const rules =
      found.rules.kind === 'table' && format.keepSummaryRows ? { ...found.rules, labelColumns: [] } : found.rules;
    const scan = { rules, start: rows.start, end: rows.end, footer, columns, by: plan.by, totals: this.totals };
    const gathering = new Gathering(table, plan, rows.runs);
    const audit = new Audit(assumed);
    const tally: Tally = { troubles: 0, leftOut: [], totals: [] };

    let lines = 0;
    for await (const harvest of this.harvests({ source: rows.source, scan, recipe: recipeOf(plan), audits })) {
      const { findings } = harvest;
      const located = <T extends Sighting>(seen: T): T => ({ ...seen, line: lineOf(rows.runs, lines + seen.line) });
      this.learn(
        findings.evidence.map((evidence) => moveEvidence(evidence, (line) => lineOf(rows.runs, lines + line))),
      );
      if (!this.syntaxes().every((now, slot) => readsAlike(assumed[slot], now))) return undefined;
      this.audits ||= findings.summaries.length > 0;
      if (this.audits !== audits) return undefined;

      tally.troubles += findings.troubles;
      tally.trouble ??= findings.trouble && located(findings.trouble);
      const isTroubled = tally.trouble !== undefined && !format.skipUnreadable;
      if (isTroubled && (findings.fatal || tally.troubles > MOST_COUNTED)) return this.refuseTrouble(tally, false);
      if (findings.fatal) return fatalRefusal(located(findings.fatal), found.firstLine);
      if (harvest.stretches) this.checkSummaries(findings.summaries.map(located), harvest, audit, tally);
      if (tally.leftOut.length > LIMITS.summaryRows) return tooManySummaries();
      if (!isTroubled) tally.refusal ??= await gathering.add(harvest, lines, control.signal);
      if (tally.refusal && !isTroubled && !this.doubt() && tally.totals.length === 0) return tally.refusal;
      lines += harvest.lines;
    }

    this.totals = this.totals.concat(tally.totals);
    if (tally.totals.length > 0) return undefined;
    if (tally.trouble && !format.skipUnreadable) return this.refuseTrouble(tally, true);
    return this.doubt() ?? tally.refusal ?? this.finish(gathering, tally);
  }

  private syntaxes(): Syntax[] {
    return this.evidence.map((evidence) => syntaxOf(evidence, this.surroundings));
  }

  /** What the head showed stands. Of later proofs the earliest counts, whichever attempt saw it. */
  private learn(news: Evidence[]): void {
    this.evidence = this.evidence.map(({ first, proof, doubt }, slot) => {
      const isEarlier =
        !this.table.found.evidence[this.slots[slot]].proof &&
        (news[slot].proof?.line ?? Infinity) < (proof?.line ?? Infinity);
      return {
        first: first ?? news[slot].first,
        proof: isEarlier ? news[slot].proof : proof,
        doubt: doubt ?? news[slot].doubt,
      };
    });
  }

  private doubt(): Refusal | undefined {
    const slot = this.syntaxes().findIndex(({ trusted }, i) => !trusted && this.evidence[i].doubt);
    const doubt = this.evidence[slot]?.doubt;
    return doubt && doubtRefusal(doubt, this.table.columns[this.slots[slot]].name);
  }

  private checkSummaries(summaries: SummaryRow[], { stretches = [] }: Harvest, audit: Audit, tally: Tally): void {
    summaries.forEach((summary, i) => {
      const { line, text, tentative, position } = summary;
      audit.add(stretches.map((ofSlot) => ofSlot[i]));
      const holds = audit.check(summary);
      if (tentative && holds) tally.totals.push(position);
      if (tentative) return;
      if (!holds && !this.table.format.skipUnreadable) tally.refusal ??= summaryRefusal(summary);
      tally.leftOut.push({ line, lastLine: line, reason: 'summary row', text });
    });
    audit.add(stretches.map((ofSlot) => ofSlot[summaries.length]));
  }

  private refuseTrouble({ trouble, troubles }: Tally, isCounted: boolean): Refusal | undefined {
    const slot = trouble?.slot;
    const culprit =
      slot === undefined
        ? undefined
        : {
            name: this.table.columns[this.slots[slot]].name,
            evidence: this.evidence[slot],
            syntax: this.syntaxes()[slot],
          };
    return trouble && troubleRefusal(trouble, isCounted ? troubles : undefined, culprit);
  }

  private async finish(gathering: Gathering, { trouble, troubles, leftOut }: Tally): Promise<Reduced | Refusal> {
    const syntaxes = this.syntaxes();
    const reduced = await gathering.finish(
      syntaxes.map(({ unit }) => unit),
      leftOut,
      this.control.signal,
    );
    if (isRefusal(reduced)) return reduced;
    const marked = syntaxes.find((_, slot) => this.evidence[slot].proof ?? this.evidence[slot].doubt);
    if (marked) reduced.reading.decimal = marked.mark;
    if (this.table.found.arrays) reduced.notes.push(pooledNote(this.table.found.arrays));
    if (leftOut.length > 0) reduced.notes.push(summaryNote(leftOut));
    if (trouble) reduced.notes.push(skippedNote(trouble, troubles));
    return reduced;
  }
}

/** What one attempt has met so far. */
interface Tally {
  troubles: number;
  trouble?: Trouble;
  refusal?: Refusal;
  leftOut: PassedOver[];
  totals: number[];
}

/** While the unit is open, numbers are expected to have none. */
function readsAlike(assumed: Syntax, now: Syntax): boolean {
  return assumed.mark === now.mark && (assumed.unit ?? '') === (now.unit ?? '');
}

function summaryRefusal({ line, text }: SummaryRow): Refusal {
  const message = `The row "${text}" on line ${line} is labelled as a summary, but does not match the rows above it. It may be data.`;
  const fixes = [
    { label: 'Read as data', format: { keepSummaryRows: true } },
    { label: 'Leave it out', format: { skipUnreadable: true } },
  ];
  return refuse('summary-mismatch', message, { line, fixes });
}

function tooManySummaries(): Refusal {
  const message = `More than ${grouped(LIMITS.summaryRows)} rows are labelled Total, Mean or the like.`;
  return refuse('too-many-summaries', message, {
    fixes: [{ label: 'Read as data', format: { keepSummaryRows: true } }],
  });
}
