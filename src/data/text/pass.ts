import type { PassedOver } from '../../protocol/reading';
import type { Control } from '../../protocol/request';
import type { Refusal } from '../../protocol/result';
import type { SummaryRow } from '../batch';
import { syntaxOf, type Evidence, type Sighting, type Surroundings, type Syntax } from '../cells/syntax';
import { LIMITS } from '../limits';
import { slotIn, type Plan } from '../plan';
import type { Sink } from '../table';
import { chunksOf, type Threads } from './chunks';
import { lineOf } from './excerpt';
import { moveEvidence, type Text } from './open';
import {
  doubtRefusal,
  fatalRefusal,
  oddRowRefusal,
  summaryRefusal,
  tooManySummaries,
  troubleRefusal,
  type Troubles,
} from './refusals';
import { notesOnText } from './notes';
import { Audit } from './summary-rows';
import type { TextChunk } from './tasks';

/** Beyond this many unreadable rows, a refusal does not wait for their exact number. */
const MOST_COUNTED = 1000;
const MOST_LISTED = 20;

/** What one run has met so far. */
interface Tally extends Troubles {
  refusal?: Refusal;
  leftOut: PassedOver[];
  totals: number[];
}

/**
 * Gives the rows of a text to a merger. One run is usually enough. It asks for another when a late cell changes how a
 * column is read, and when it meets summary rows, since checking those needs sums that an ordinary run skips.
 */
export class TextPass {
  private readonly surroundings: Surroundings;
  /** For each slot. */
  private evidence: Evidence[];
  private audits: boolean;
  /** The positions of the rows that no label marks for sure, and that turned out to be totals. */
  private totals: number[] = [];

  constructor(
    private readonly text: Text,
    private readonly plan: Plan,
    private readonly threads: Threads,
  ) {
    const { layout, format, closing, footer } = text;
    this.evidence = plan.slots.map(({ column, part }) => (part === 'label' ? {} : layout.evidence[column]));
    const proven = new Set(
      layout.evidence.flatMap(({ proof }, i) => (proof && layout.columns[i].numeric ? [proof.mark] : [])),
    );
    this.surroundings = {
      format,
      semicolons: layout.rules.kind === 'table' && layout.rules.separator === ';',
      proven: [...proven],
    };
    this.audits = closing < footer;
  }

  async run(merger: Sink, control: Control): Promise<Refusal | 'again' | undefined> {
    const { audits } = this;
    const { rows, format, layout } = this.text;
    if (layout.oddRow && format.header === undefined)
      return oddRowRefusal(layout.oddRow, layout.headerLine !== undefined);
    const assumed = this.syntaxes();
    const audit = new Audit(assumed);
    const tally: Tally = { count: 0, rows: 0, first: [], isCounted: false, leftOut: [], totals: [] };

    let lines = 0;
    for await (const chunk of this.chunks(assumed, audits, control)) {
      const { findings } = chunk;
      const inDocument = (line: number): number => lineOf(rows.runs, lines + line);
      const located = <T extends Sighting>(seen: T): T => ({ ...seen, line: inDocument(seen.line) });
      this.learn(findings.evidence.map((evidence) => moveEvidence(evidence, inDocument)));
      this.audits ||= findings.summaries.length > 0;
      if (this.audits !== audits || !this.syntaxes().every((now, slot) => readsAlike(assumed[slot], now)))
        return 'again';

      tally.count += chunk.troubles;
      tally.rows += chunk.rows;
      if (tally.first.length < MOST_LISTED) tally.first.push(...chunk.firstTroubles.map(located));
      const isTroubled = tally.count > 0 && !format.skipUnreadable;
      if (findings.fatal?.kind === 'second-table' || (findings.fatal && !isTroubled))
        return fatalRefusal(located(findings.fatal), layout.firstLine);
      if (isTroubled && (findings.fatal || tally.count > MOST_COUNTED)) return this.refuseTroubles(tally);
      if (chunk.stretches) this.checkSummaries(findings.summaries.map(located), chunk, audit, tally);
      if (tally.leftOut.length > LIMITS.summaryRows) return tooManySummaries();
      if (!isTroubled)
        tally.refusal ??= await merger.add(chunk, rows.runs.length === 1 ? inDocument(0) : inDocument, control.signal);
      if (tally.refusal && !isTroubled && !this.doubt() && tally.totals.length === 0) return tally.refusal;
      lines += chunk.lines;
    }

    this.totals = this.totals.concat(tally.totals);
    if (tally.totals.length > 0) return 'again';
    if (tally.count > 0 && !format.skipUnreadable) return this.refuseTroubles({ ...tally, isCounted: true });
    return this.doubt() ?? tally.refusal ?? this.report(merger, tally);
  }

  /** The index, among the text's rows, of the line where another table starts. */
  async findBreak(control: Control): Promise<number | undefined> {
    let lines = 0;
    for await (const { findings, ...chunk } of this.chunks(this.syntaxes(), false, control)) {
      if (findings.fatal) return findings.fatal.kind === 'second-table' ? lines + findings.fatal.line : undefined;
      lines += chunk.lines;
    }
    return undefined;
  }

  private chunks(syntaxes: Syntax[], audits: boolean, control: Control): AsyncGenerator<TextChunk> {
    const { rows, format, layout, footer, closing, rowBytes } = this.text;
    const rules =
      layout.rules.kind === 'table' && format.keepSummaryRows ? { ...layout.rules, labelColumns: [] } : layout.rules;
    const slots = this.plan.slots.map((slot, i) => ({ ...slot, syntax: syntaxes[i] }));
    const { missing, comments } = format;
    const { source, start, end } = rows;
    const scan = { rules, start, end, footer, closing, slots, missing, comments, totals: this.totals };
    return chunksOf({ source, scan, plan: this.plan, audits, rowBytes }, this.threads, control);
  }

  /** For each slot. An error or a limit has the syntax of the number in its cell. */
  private syntaxes(): Syntax[] {
    const { slots, series } = this.plan;
    const abscissa = series.some(({ role }) => role === 'y') ? slotIn(series[0].value) : undefined;
    return slots.map(({ column, part }, slot) => {
      const own =
        part === 'label' ? slot : slots.findIndex((other) => other.column === column && other.part === 'number');
      return syntaxOf(
        this.evidence[own] ?? {},
        this.surroundings,
        part === 'label' ? undefined : this.text.layout.columns[column].holds,
        slot === abscissa,
      );
    });
  }

  /** A proof of the decimal mark in the head is final. Otherwise the earliest counts, whichever run saw it. */
  private learn(news: Evidence[]): void {
    this.evidence = this.evidence.map((known, slot) => {
      const isEarlier =
        !this.text.layout.evidence[this.plan.slots[slot].column].proof &&
        (news[slot].proof?.line ?? Infinity) < (known.proof?.line ?? Infinity);
      const { first = news[slot].first, doubt = news[slot].doubt, custom = news[slot].custom } = known;
      return { ...known, first, doubt, custom, proof: isEarlier ? news[slot].proof : known.proof };
    });
  }

  private doubt(): Refusal | undefined {
    const slot = this.syntaxes().findIndex(({ trusted }, i) => !trusted && this.evidence[i].doubt);
    const doubt = this.evidence[slot]?.doubt;
    return doubt && doubtRefusal(doubt, this.text.layout.columns[this.plan.slots[slot].column]);
  }

  private checkSummaries(summaries: SummaryRow[], { stretches = [] }: TextChunk, audit: Audit, tally: Tally): void {
    const { keepSummaryRows, skipUnreadable } = this.text.format;
    const isSettled = keepSummaryRows === false;
    summaries.forEach((summary, i) => {
      const { line, text, tentative, position, isUnlabelled, statistic } = summary;
      audit.add(stretches.map((ofSlot) => ofSlot[i]));
      const holds = audit.check(summary);
      // A last row named All that matches nothing may still be a margin, of weighted means.
      const isLastMargin = statistic === 'margin' && !isUnlabelled && !text.includes(' ');
      if (tentative && (holds ? isUnlabelled : isLastMargin) && !isSettled)
        tally.refusal ??= summaryRefusal(summary, holds);
      else if (tentative && (holds || isLastMargin)) tally.totals.push(position);
      if (tentative) return;
      if (!holds && !skipUnreadable && !isSettled) tally.refusal ??= summaryRefusal(summary, holds);
      tally.leftOut.push({ line, lastLine: line, reason: 'summary row', text });
    });
    audit.add(stretches.map((ofSlot) => ofSlot[summaries.length]));
  }

  private refuseTroubles(troubles: Troubles): Refusal {
    const { layout, format } = this.text;
    const [{ slot }] = troubles.first;
    if (slot === undefined) return troubleRefusal(troubles, layout.firstLine, format);
    const { column } = this.plan.slots[slot];
    const [evidence, syntax] = [this.evidence[slot], this.syntaxes()[slot]];
    const culprit = { column: layout.columns[column], position: column + 1, evidence, syntax };
    return troubleRefusal(troubles, layout.firstLine, format, culprit);
  }

  private report(merger: Sink, tally: Tally): undefined {
    const syntaxes = this.syntaxes();
    syntaxes.forEach(({ unit }, slot) => (merger.units[slot] = unit));
    const marked = syntaxes.find(
      ({ holds }, slot) => !holds && (this.evidence[slot].proof ?? this.evidence[slot].doubt),
    );
    if (marked) merger.reading.decimal = marked.mark;
    for (const row of tally.leftOut) merger.passOver(row);
    merger.notes.push(
      ...notesOnText(merger.reading.passedOver, this.plan.series[0].name, this.evidence, tally.leftOut, tally),
    );
    return undefined;
  }
}

/** While the unit is open, numbers are expected to have none. */
function readsAlike(assumed: Syntax, now: Syntax): boolean {
  return assumed.mark === now.mark && (assumed.unit ?? '') === (now.unit ?? '');
}
