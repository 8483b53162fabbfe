import { DURATION_UNIT, KNOWN_UNIT } from '../../cells/units';
import { LINE_NAME, type Field } from '../fields';
import type { LogRules } from '../layout';
import { ADDRESS, GO_NAME, MONTH, UUID } from '../patterns';
import { DATE_OR_TIME, GAP, PLURAL } from '../tokens';
import type { Token } from '../values';
import { ANY_DIGIT, Chars, Kind, type Step } from './shape-trie';

/*
 * The shape of a log's line says which of its bytes may change while `fieldsOf` still finds the same fields, under
 * the same keys. Digits may nearly always change. A token may also change its length, and then is a wildcard, where no
 * pattern of `tokens.ts` or `values.ts` can reach across its ends. Whatever is in doubt stays fixed, which costs only speed.
 */

/** A step with the place in the line where it starts. */
export interface PlacedStep {
  step: Step;
  start: number;
}

/** How a word bears on the tokens and the fields around it. One that is `Special` can stand only for itself. */
const enum Category {
  Special,
  Ordinary,
  Truth,
  Benchmark,
}

/** A number or a date may take in such a word, or it is a value itself. It is tested with a comma after it. */
const SPECIAL_WORD = new RegExp(
  `^(?:${KNOWN_UNIT}|${DURATION_UNIT}|${GAP}|[AP]M|${PLURAL}|[a-z]+s\\.,|(?:${MONTH}|and|or),)`,
  'u',
);
const BENCHMARK = new RegExp(String.raw`${GO_NAME}|^Benchmark[\w.-]*$`);
/** What joins tokens according to their digits or their lengths: durations, `±`, powers, `1 234,5`, XML and calls. */
const JOINED = new RegExp(
  String.raw`\d ?(?=[dh]|m(?:in|\b))${DURATION_UNIT} -?[\da-fA-F]|±|\+\/?-|[\^⁻⁰¹²³⁴-⁹]|\d -?\d[\d.eE+-]*,-?\d|<[A-Za-z/]|[^\s=:,([{]\(`,
  'u',
);
/** A number that may overflow. */
const HUGE = /[eEdD][-+−]?\d{3}|\d{40}/;
/** Any digit but the first of a number with thousands marks, which cannot be read if that is a zero. */
const FREE_DIGIT = /(?<=[\d.,'’\u00a0\u202f])\d|\d(?!\d{0,2}(?:[,'’ \u00a0\u202f]|\.\d+[.,])\d)/g;
const DECIMAL = /^-?\d{1,25}(?:\.\d{1,25})?(?:[eE][-+]?\d\d?)?(?=(?: ?[^\d\s.,+-]\D*)?$)/;
/** After a word, a number or a quote, this may make a key of it. */
const ASSIGNS = /^(?:\[[^\]]*)?\]? *[:=<]/;
const [IS_ADDRESS, IS_MONTH, IS_UUID] = [ADDRESS, MONTH, UUID].map((source) => new RegExp(`^(?:${source})$`));

const LONGEST_RUN = 1000;
const run = (chars: Chars, least: number, most: number = least): Step => ({ kind: Kind.Run, chars, least, most });

export function categoryOf(word: string, { anchors }: LogRules): Category {
  if (anchors.includes(word) || !/^[A-Za-z]/.test(word)) return Category.Special;
  if (word.startsWith('Benchmark')) return BENCHMARK.test(word) ? Category.Benchmark : Category.Special;
  if (/^(?:true|false)$/i.test(word)) return Category.Truth;
  return SPECIAL_WORD.test(`${word},`) ? Category.Special : Category.Ordinary;
}

/** The shape of a clean line, from its tokens and its fields. */
export function stepsOf(line: string, tokens: Token[], fields: Field[], rules: LogRules): PlacedStep[] {
  return new Generaliser(line, tokens, fields, rules).steps();
}

interface Wildcard extends PlacedStep {
  end: number;
}

class Generaliser {
  private readonly name?: Field;

  constructor(
    private readonly line: string,
    private readonly tokens: Token[],
    private readonly fields: Field[],
    private readonly rules: LogRules,
  ) {
    this.name = fields.find(({ key }) => key === LINE_NAME);
  }

  steps(): PlacedStep[] {
    const { line, tokens } = this;
    const text =
      tokens.map((token, i) => this.gapBefore(i) + this.withAnyDigits(token)).join('') + this.gapBefore(tokens.length);
    const wildcards = this.isRigid() ? [] : tokens.flatMap((_, i) => [...this.padding(i), ...this.wildcards(i)]);
    const steps: PlacedStep[] = [];
    let at = 0;
    for (const { step, start, end } of [...wildcards, { step: undefined, start: line.length, end: line.length }]) {
      if (start > at) steps.push({ step: { kind: Kind.Fixed, text: text.slice(at, start) }, start: at });
      if (step) steps.push({ step, start });
      at = end;
    }
    return steps;
  }

  /** The digits of keys and words are part of a name, but for a subscript as in `sshd[412]:`. */
  private withAnyDigits(token: Token): string {
    const text = this.textOf(token);
    const any = (digits: string): string => digits.replace(/\d/g, ANY_DIGIT);
    if (token.kind === 'key') return text.replace(/\[\d+\](?= *[:=]$)/, any);
    if (token.kind === DATE_OR_TIME) return any(text);
    if (token.kind !== 'number' || /[\^⁻⁰¹²³⁴-⁹]/.test(this.line)) return text;
    // A number with no key goes by its unit, if it can be read.
    if (!this.isBare(token) || !/[^\d\s.,'-]/.test(text)) return any(text);
    return HUGE.test(text) ? text : text.replace(FREE_DIGIT, ANY_DIGIT);
  }

  /** Whether the line has something that looks across tokens, so that none may change its length. */
  private isRigid(): boolean {
    const { line, tokens } = this;
    const outsideQuotes = tokens.map(
      (token, i) => this.gapBefore(i) + (token.kind === 'quoted' ? '""' : this.textOf(token)),
    );
    if (JOINED.test(outsideQuotes.join('') + this.gapBefore(tokens.length))) return true;
    return tokens.some((token, i) => {
      const [text, before, after] = [this.textOf(token), line.slice(0, token.start), line.slice(token.end)];
      // A quote that is no part of a token may pair with a later one.
      if (/["']/.test(this.gapBefore(i)) || (token.kind !== 'quoted' && token.kind !== 'key' && /["']/.test(text))) {
        const rest = line.slice(tokens[i - 1]?.end);
        if (/["'] *[:=<]/.test(rest) || tokens.slice(i).some(({ kind }) => kind === 'quoted') || rest.length > 2000)
          return true;
      }
      if (token.kind === 'open') return text === '(' && token.isExpected;
      if (token.kind === 'word' && IS_MONTH.test(text) && this.isBesideNumber(i)) return true;
      if (token.kind === 'number' && text.includes(' ') && / (?:and|or|&) $/.test(before)) return true;
      // An estimate between its limits: `[4.1 ns 4.2 ns 4.3 ns]`.
      return token.isInBrackets && before.endsWith('[') && /[^\d"'[{]$/.test(text) && !/^[,\]]/.test(after);
    });
  }

  private padding(index: number): Wildcard[] {
    const [gap, { start }] = [this.gapBefore(index), this.tokens[index]];
    return /^[ \t]{2,}$/.test(gap)
      ? [{ step: run(Chars.Blank, 2, LONGEST_RUN), start: start - gap.length, end: start }]
      : [];
  }

  private wildcards(index: number): Wildcard[] {
    const token = this.tokens[index];
    const { kind, start, end } = token;
    const [text, after] = [this.textOf(token), this.line.slice(token.end)];
    const whole = (step: Step): Wildcard[] => [{ step, start, end }];
    const parts = (pattern: RegExp, stepFor: (part: string, i: number) => Step): Wildcard[] =>
      Array.from(text.matchAll(pattern), ({ 0: part, index }, i) => ({
        step: stepFor(part, i),
        start: start + index,
        end: start + index + part.length,
      }));
    if (kind === 'key' || ASSIGNS.test(after)) return [];

    if (kind === 'quoted') {
      const isInName = this.name && start > this.name.start && start < this.name.end;
      const isFree = !isInName && !this.isBare(token) && !/[^\s=:,[{]$/.test(this.line.slice(0, start));
      return isFree ? [{ step: { kind: Kind.Quoted, quote: text.charCodeAt(0) }, start: start + 1, end: end - 1 }] : [];
    }
    if (kind === DATE_OR_TIME)
      return IS_ADDRESS.test(text) && this.isApart(index)
        ? parts(/\d+/g, (_, i) => run(Chars.Digit, 1, i < 4 ? 3 : 5))
        : [];
    if (IS_UUID.test(text) && (kind === 'plain' || (this.isLoneWord(index) && !this.mayQualify(index))))
      return this.rules.anchors.some((word) => IS_UUID.test(word))
        ? []
        : parts(/\w+/g, ({ length }) => run(Chars.Hex, length));
    if (this.isCode(index)) return whole(run(Chars.Name, 1, 64));
    if (kind === 'plain') {
      if (!/^[A-Za-z/](?:(?!["'])[!-~])*$/.test(text) || this.line[start - 1] !== '=') return [];
      const first = text[0] === '/' ? [] : [{ step: run(Chars.Letter, 1, LONGEST_RUN), start, end: start + 1 }];
      return [...first, { step: run(Chars.Plain, 0, LONGEST_RUN), start: start + 1, end }];
    }
    if (kind === 'number') {
      const [digits] = DECIMAL.exec(text) ?? [];
      return digits && this.isApart(index) ? [{ step: { kind: Kind.Decimal }, start, end: start + digits.length }] : [];
    }
    return kind === 'word' ? this.wordWildcards(index) : [];
  }

  private wordWildcards(index: number): Wildcard[] {
    const token = this.tokens[index];
    const { start, end } = token;
    const text = this.textOf(token);
    const category = categoryOf(text, this.rules);
    if (this.mayQualify(index)) return [];
    if (category === Category.Benchmark && start === 0 && end === this.name?.end && !/["',;]/.test(text))
      return [{ step: { kind: Kind.Word, chars: Chars.Plain, category }, start, end }];
    if (!/^[\w./-]+$/.test(text) || !this.isLoneWord(index)) return [];
    if (text[0] === '/') return [{ step: run(Chars.Path, 0, LONGEST_RUN), start: start + 1, end }];
    if (token.isExpected || start === this.name?.start || this.isBesideNumber(index))
      return category === Category.Ordinary || category === Category.Truth
        ? [{ step: { kind: Kind.Word, chars: Chars.Path, category }, start, end }]
        : [];
    if (!/^[A-Za-z]/.test(text)) return [];
    const letters = { step: run(Chars.Letter, 1, LONGEST_RUN), start, end: start + 1 };
    return [letters, { step: run(Chars.Path, 0, LONGEST_RUN), start: start + 1, end }];
  }

  /** Whether a word may become part of a key, as `val` does in `val loss`. */
  private mayQualify(index: number): boolean {
    return (
      this.rules.qualified.length > 0 && this.tokens.slice(index + 1, index + 3).some(({ kind }) => kind !== 'word')
    );
  }

  /** Whether a token is a word with clear ends. */
  private isLoneWord(index: number): boolean {
    const { line, tokens } = this;
    const { kind, start, end } = tokens[index];
    const isAfterKey = tokens[index - 1]?.kind === 'key' && !/^[-\d]/.test(this.textOf(tokens[index - 1]));
    const starts =
      /(?:^|[([{"'|]|(?<![<≤≥~≈])\s)$/.test(line.slice(0, start)) ||
      (line[start - 1] === ':' && (isAfterKey || line[start] === '/'));
    return kind === 'word' && starts && /^(?:$|[\s,;)\]}"'!?|])/.test(line.slice(end));
  }

  /** Whether a number can be no part of a date, a key or the number before it, whatever its sign and length. */
  private isApart(index: number): boolean {
    const { line, tokens } = this;
    const { start, end, isInBrackets } = tokens[index];
    const [previous, gap] = [tokens[index - 1] as Token | undefined, this.gapBefore(index)];
    if (/^[-/.]+\w/.test(line.slice(end)) || !/(?:^|[\s=[({:,|#@"])$/.test(line.slice(0, start))) return false;
    if (line[end] === ',' && /^-?\d/.test(line.slice(end + 1)) && !(isInBrackets && tokens[index].kind === 'number'))
      return false;
    if (previous?.kind === DATE_OR_TIME) return gap.length > 1;
    if (previous?.kind === 'key') return !/^[-\d]/.test(this.textOf(previous));
    return previous?.kind !== 'number' || /\s/.test(gap) || (gap === ',' && isInBrackets);
  }

  /** An identifier such as `4bf92f35` between `key=` and the next key is one value, whatever it starts with. */
  private isCode(index: number): boolean {
    const [token, key] = [this.tokens[index], this.tokens[index - 1] as Token | undefined];
    const text = this.textOf(token);
    return (
      key?.kind === 'key' &&
      key.end === token.start &&
      /^[A-Za-z].*=$/.test(this.textOf(key)) &&
      /^(?:[\da-f]{6,}|\d\w*[A-Za-z]\d\w*)$/.test(text) &&
      /[A-Za-z]/.test(text) &&
      /^(?:$|,? [A-Za-z]\w{0,60}=(?!=))/.test(this.line.slice(token.end))
    );
  }

  private isBesideNumber(index: number): boolean {
    const isNumeric = (token?: Token): boolean =>
      token !== undefined &&
      (token.kind === 'number' || token.kind === DATE_OR_TIME || /^[-\d]/.test(this.textOf(token)));
    return isNumeric(this.tokens[index - 1]) || isNumeric(this.tokens[index + 1]);
  }

  private isBare({ start, end }: Token): boolean {
    return this.fields.some((field) => field.place !== undefined && field.start >= start && field.start < end);
  }

  private gapBefore(index: number): string {
    return this.line.slice(this.tokens[index - 1]?.end, this.tokens[index]?.start);
  }

  private textOf({ start, end }: Token): string {
    return this.line.slice(start, end);
  }
}
