import { clean } from '../cells/cell';
import type { ValueSyntax } from './layout';
import { UUID } from './patterns';
import { DATE_OR_TIME, patternFor, PLACES, TOKEN_KINDS } from './tokens';

/** A value in code, JSON, prose or a log line, with the keys and the lists that it stands in. */
export interface Value {
  text: string;
  start: number;
  end: number;
  /** Why it is not data, if it is not. */
  reason?: string;
  /** The keys above it, joined by `STEP`. */
  path: string;
  /** Its record, then its index in each list that holds it. */
  position: number[];
  /** How many of those lists lie below its last key. */
  depth: number;
  /** The one or two words right before it or its key, nearest last; and how many words and bare numbers precede it. */
  words: string[];
  ordinal: number;
}

/** A piece of a text as the walk met it: a `key`, `word`, `number`, `quoted` or `plain` value, bracket or date. */
export interface Token {
  kind: string;
  start: number;
  end: number;
  isInBrackets: boolean;
  /** A key or a bracket is waiting for a value. */
  isExpected: boolean;
}

/** Parts the keys of a path. */
export const STEP = '\0';
/** The last key of the path that holds the keys of a keyed list. */
const KEY_OF_LIST = 'key';

const LAST_IN_SERIES = /\d,? (?:and|or|&) $/;
/** Functions whose arguments describe an array and are not its values. */
const GENERATOR = /^(?:linspace|logspace|a?range|seq|rep|zeros|ones|full|rand\w*|r?norm(?:al)?|uniform|reshape|seed)$/;
const AHEAD = {
  wrapped: /\s*(?:[[{]|c\()/y,
  single: /[^,()[\]]{1,40}\)/y,
  tuple: /\s*[-+.\d'"][^,()]{0,40},/y,
  matrix: /\s*[-+\d.][^[\];]{0,5000};|\s*(?:[-\d.eE]+[ \t]+)+[-\d.eE]+[ \t]*\r?\n/y,
  list: /\s*\[/y,
  plain: new RegExp(String.raw`${UUID}|(?![-+−.]?\d|["'[({]|\s)[^\s,;]+`, 'y'),
};

/** An open bracket. A `wrapper` is a call around an array, an `inert` one means nothing, and a `run` has no bracket. */
interface Scope extends Pick<Value, 'path' | 'position' | 'depth'> {
  kind: 'list' | 'row' | 'run' | 'wrapper' | 'inert' | 'ignored';
  /** The index of its next member that has no key. */
  next: number;
  key?: string;
  /** It has held a value, or something that does. */
  isUsed?: boolean;
  /** It is one member of a keyed list, so its own keys are names. */
  isRecord?: boolean;
}

/**
 * Visits the values of a text in order. Digits inside names are not values. Its tokens are added to `tokens`.
 * `scan/line-shape.ts` must follow any change to how a log is walked.
 */
export function walkValues(text: string, syntax: ValueSyntax, visit: (value: Value) => void, tokens?: Token[]): void {
  new Walker(text, syntax, visit, tokens).run();
}

class Walker {
  private readonly root: Scope = { kind: 'list', path: '', position: [0], depth: 0, next: 0 };
  private readonly scopes = [this.root];
  private readonly rootKeys = new Set<string>();
  private key?: { name: string; words: string[]; wordsSince: number };
  private words: string[] = [];
  private ordinal = 0;
  private brackets = 0;
  /** The end of the last token. */
  private end = 0;
  private listedKeyEnd = -1;

  constructor(
    private readonly text: string,
    private readonly syntax: ValueSyntax,
    private readonly visit: (value: Value) => void,
    private readonly tokens?: Token[],
  ) {}

  run(): void {
    const { text, syntax } = this;
    const [outside, afterKey, inside] = PLACES.map((place) => patternFor(syntax, place));
    for (;;) {
      const pattern = this.brackets > 0 ? inside : this.key?.wordsSince === 0 ? afterKey : outside;
      pattern.lastIndex = this.end;
      const match = pattern.exec(text);
      if (!match) return;
      const { 0: token, index: start } = match;
      let kind = 1;
      while (match[kind] === undefined) kind++;
      this.cross(start);
      this.end = start + token.length;
      this.list(TOKEN_KINDS[kind - 1], start);
      this.take(TOKEN_KINDS[kind - 1], token, start);
    }
  }

  private get scope(): Scope {
    return this.scopes.findLast(({ kind }) => kind !== 'inert') ?? this.root;
  }

  private list(kind: string, start: number): void {
    const isInBrackets = this.brackets > 0;
    this.tokens?.push({ kind, start, end: this.end, isInBrackets, isExpected: isInBrackets || this.key !== undefined });
  }

  private take(kind: string, token: string, start: number): void {
    if (kind === 'word') return this.word(token, start);
    if (kind === 'key') this.assign(token, start);
    else if (kind === 'open') this.open(token, start);
    else if (kind === 'close') this.close();
    else if (kind === 'quoted') this.value(token.slice(1, -1), start + 1);
    else if (kind === 'number') this.number(token, start);
    else if (kind === DATE_OR_TIME && this.key?.wordsSince === 0) this.value(token, start);
    else this.emit(token, start, this.root, kind);
    this.words = [];
  }

  /** What lies between two tokens can end a phrase, a row of a matrix, or a run of numbers after a key. */
  private cross(start: number): void {
    const scope = this.scopes[this.scopes.length - 1];
    if (this.words.length === 0 && scope.kind !== 'row' && scope.kind !== 'run') return;
    const between = this.text.slice(this.end, start);
    if (between.trim() !== '' || between.includes('\n')) this.words = [];
    if (scope.kind === 'row' && scope.next > 0 && /[;\n]/.test(between))
      this.scopes[this.scopes.length - 1] = {
        ...this.memberOf(this.scopes[this.scopes.length - 2]),
        kind: 'row',
        next: 0,
      };
    // `n = 5` ends with its line, and `x:` above its numbers does not.
    if (scope.kind === 'run' && scope.next === 1 && scope.key && /^[^,]*\n/.test(between)) this.scopes.pop();
  }

  private word(token: string, start: number): void {
    const { key, syntax } = this;
    const isMember = key ? key.wordsSince === 0 : this.brackets > 0;
    if (isMember && /^(?:true|false)$/i.test(token)) return this.value(token, start);
    if (this.scope.kind === 'run' && !/^(?:and|or)$/.test(token)) this.scopes.pop();
    if (key && (++key.wordsSince > 3 || (syntax.kind === 'log' && this.text[this.end] !== '('))) this.key = undefined;
    if (this.ordinal++ === 0 && syntax.kind === 'log') this.emit(token, start, this.root, 'first word');
    this.words = [...this.words.slice(-1), token];
  }

  private assign(token: string, start: number): void {
    if (this.scope.kind === 'run') this.scopes.pop();
    const name = cellOfValue(token.replace(/^<|(?:\[\d*\])? *(?:<-|:=|[=:>])$/g, '').replace(/^(["'])(.*)\1$/, '$2'));
    const { scope, syntax } = this;
    if (scope === this.root && syntax.kind === 'list' && this.rootKeys.has(name) && !syntax.keyed.includes('')) {
      this.rootKeys.clear();
      this.root.position = [this.root.position[0] + 1];
    }
    if (scope === this.root) this.rootKeys.add(name);
    const isListed = /^-?[\d.]+$/.test(name)
      ? !this.isAhead('list')
      : syntax.kind === 'list' && syntax.keyed.includes(scope.path) && !scope.isRecord;
    if (isListed && scope.kind === 'list') {
      const place = { path: below(scope.path, KEY_OF_LIST), position: [...scope.position, scope.next], depth: 0 };
      this.key = undefined;
      scope.depth = 0;
      this.listedKeyEnd = this.end;
      return this.emit(name, start, place);
    }
    this.key = { name, words: [...this.words, token.endsWith(':') ? ':' : '='], wordsSince: 0 };
    if (syntax.kind === 'log' && token.endsWith('=') && this.isAhead('plain')) {
      const from = this.end;
      this.end = AHEAD.plain.lastIndex;
      this.list('plain', from);
      this.value(this.text.slice(from, this.end), from);
    }
  }

  private open(bracket: string, start: number): void {
    if (this.scope.kind === 'run') this.scopes.pop();
    const kind = this.kindOf(bracket, start);
    const { scope, key } = this;
    const place = kind === 'list' ? this.memberOf(scope) : scope;
    const isRecord = this.listedKeyEnd >= 0 && this.text.slice(this.listedKeyEnd, start).trim() === '';
    this.listedKeyEnd = -1;
    this.scopes.push({
      path: place.path,
      position: place.position,
      depth: place.depth,
      kind,
      next: 0,
      key: key?.name,
      isRecord,
    });
    if (kind === 'inert') return;
    this.brackets++;
    const isMatrix = kind === 'list' && bracket === '[' && this.syntax.kind === 'list' && this.isAhead('matrix');
    if (isMatrix && (key || this.text[AHEAD.matrix.lastIndex - 1] === ';'))
      this.scopes.push({ ...this.memberOf(this.scope), kind: 'row', next: 0 });
  }

  private kindOf(bracket: string, start: number): Scope['kind'] {
    const { scope, key, brackets, syntax } = this;
    if (scope.kind === 'ignored' || (scope.kind === 'wrapper' && scope.isUsed && key)) return 'ignored';
    const isExpected = key !== undefined || brackets > 0;
    if (bracket !== '(') return isExpected || bracket === '{' || syntax.kind === 'list' ? 'list' : 'inert';
    const callee = /\w/.test(this.text[start - 1] ?? '') ? this.words.at(-1)?.split('.').at(-1) : undefined;
    if (callee && GENERATOR.test(callee)) return 'ignored';
    if (this.isAhead('single')) return 'inert';
    if (callee && this.isAhead('wrapped')) return 'wrapper';
    return isExpected || (syntax.kind === 'list' && (callee || this.isAhead('tuple'))) ? 'list' : 'inert';
  }

  private close(): void {
    while (['row', 'run'].includes(this.scopes[this.scopes.length - 1].kind)) this.scopes.pop();
    const closed = this.scopes.length > 1 ? this.scopes.pop() : undefined;
    if (!closed || closed.kind === 'inert') return;
    this.brackets--;
    // In `v: [f64; 3] = [1, 2, 3]`, the key belongs to the second bracket.
    const keepsKey =
      closed.key !== undefined && !closed.isUsed && /^ ?=|^\w*\{/.test(this.text.slice(this.end, this.end + 12));
    this.key = keepsKey ? { name: closed.key ?? '', words: [], wordsSince: 1 } : undefined;
  }

  private number(token: string, start: number): void {
    const { syntax, text, key } = this;
    let literal = syntax.kind === 'list' && syntax.code ? withoutType(token) : token;
    // In "4.5, 6 and 8 mg" the unit belongs to all, and so is left off the last too.
    if (literal.includes(' ') && LAST_IN_SERIES.test(text.slice(Math.max(start - 8, 0), start)))
      literal = literal.replace(/ [^\d±]+$/, '');
    if (key && key.wordsSince > 0 && this.scopes.length === 1) this.key = undefined;
    if (this.key && this.scope === this.root && syntax.kind === 'list') {
      const isOnItsLine = !/\n[^\n]*$/.test(text.slice(Math.max(start - 40, 0), start).replace(/^[^]*[:=]/, ''));
      this.scopes.push({ ...this.memberOf(this.root), kind: 'run', next: 0, key: isOnItsLine ? key?.name : undefined });
    }
    this.value(literal, start);
  }

  private value(text: string, start: number): void {
    const { scope, key, syntax } = this;
    if (scope.kind === 'wrapper' || scope.kind === 'ignored') return this.emit(text, start, scope, 'argument');
    if (key) this.words = key.words;
    const isBareInLog = syntax.kind === 'log' && scope === this.root && !key;
    this.emit(text, start, isBareInLog ? scope : this.memberOf(scope));
    if (isBareInLog) this.ordinal++;
  }

  /** The place of the next member of a scope. It spends the key, if one is waiting. */
  private memberOf(within: Scope): Pick<Value, 'path' | 'position' | 'depth'> {
    const { key } = this;
    this.key = undefined;
    within.isUsed = true;
    const scope =
      within.kind === 'wrapper'
        ? (this.scopes.findLast(({ kind }) => kind === 'list' || kind === 'row') ?? this.root)
        : within;
    if (key) return { path: below(scope.path, key.name), position: scope.position, depth: 0 };
    return { path: scope.path, position: [...scope.position, scope.next++], depth: scope.depth + 1 };
  }

  private emit(
    text: string,
    start: number,
    { path, position, depth }: Omit<Scope, 'kind' | 'next'>,
    reason?: string,
  ): void {
    const { words, ordinal } = this;
    this.visit({
      text,
      start,
      end: Math.min(start + text.length, this.end),
      reason,
      path,
      position,
      depth,
      words,
      ordinal,
    });
  }

  private isAhead(what: keyof typeof AHEAD): boolean {
    AHEAD[what].lastIndex = this.end;
    return AHEAD[what].test(this.text);
  }
}

/** A key or a value as a table's cell would hold it: clean, and with JSON's escapes undone. */
export function cellOfValue(text: string): string {
  return clean(
    text.includes('\\')
      ? text.replace(/\\(?:u[\da-fA-F]{4}|["/\\])/g, (escape) => JSON.parse(`"${escape}"`) as string)
      : text,
  );
}

function below(path: string, key: string): string {
  return path === '' ? key : path + STEP + key;
}

/** `1_000`, `1.5f`, `2L` and `3.0_f64` as bare numbers. */
function withoutType(literal: string): string {
  return literal
    .replace(/(?<=\d)_(?=\d)/g, '')
    .replace(/(?<=[\d.])_?(?:[fFdDlLuUn]|[uU]?[lL]{1,2}|[fiu]\d\d?|dp)$/, '');
}
