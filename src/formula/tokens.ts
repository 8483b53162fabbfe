export interface Token {
  /** A `column` is a name in backticks, and `power` a superscript. What fits no other kind is a `sign`. */
  kind: 'number' | 'name' | 'column' | 'text' | 'power' | 'sign' | 'end';
  /** In plain spelling: `*` for `×`, and a column's name without its backticks. */
  text: string;
  /** As it was typed. */
  typed: string;
  /** From 1. */
  position: number;
}

/** Cuts any text into tokens, the last of which is `end`. */
export function tokenize(text: string): Token[] {
  const tokens = Array.from(text.matchAll(TOKEN), ({ 0: typed, index, groups = {} }): Token => {
    const kind = KINDS.find((name) => groups[name] !== undefined) ?? 'sign';
    return { kind, text: plainSpelling(kind, typed), typed, position: index + 1 };
  });
  return [...tokens, { kind: 'end', text: '', typed: '', position: text.trimEnd().length + 1 }];
}

const KINDS = ['number', 'name', 'column', 'text', 'power'] as const;

const TOKEN = new RegExp(
  [
    /(?<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+−]?\d+)?)/u,
    /(?<name>[\p{L}_](?:[\p{L}\p{M}\d_₀-₉]|\.(?=\p{L}))*)/u,
    /(?<column>`(?:[^`]|``)+`)/u,
    /(?<text>"[^"]*"|'[^']*'|[“”][^“”]*[“”])/u,
    /(?<power>⁻?[⁰¹²³⁴-⁹]+)/u,
    /\*\*|[<>=!]=|<>|&&|\|\||\S/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

const SPELLINGS = new Map(
  Object.entries({ '**': '^', '−': '-', '–': '-', '×': '*', '·': '*', '⋅': '*', '∗': '*', '÷': '/', π: 'pi' }).concat(
    Object.entries({ '≤': '<=', '≥': '>=', '≠': '!=', '<>': '!=', '&&': 'and', '&': 'and', '||': 'or' }),
  ),
);

function plainSpelling(kind: Token['kind'], typed: string): string {
  if (kind === 'text') return typed.slice(1, -1);
  if (kind === 'column') return typed.slice(1, -1).replaceAll('``', '`');
  if (kind === 'number' || kind === 'power') return typed.normalize('NFKC').replace('−', '-');
  return SPELLINGS.get(typed) ?? typed;
}
