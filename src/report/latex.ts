import { GREEK_LETTERS } from '../protocol/words';
import type { Block } from './report';
import { fromSuperscript } from './round';
import type { TextTable } from './tables';
import { aligned, oneLine } from './text';

/** A fragment to paste or `\input`, which needs no package. */
export function asLatex(blocks: Block[]): string {
  const parts = blocks.map((block) => {
    if ('table' in block) return tabular(block.table);
    return `\\noindent ${'heading' in block ? `\\textbf{${escapeLatex(block.heading)}}` : escapeLatex(block.paragraph)}`;
  });
  return `${parts.join('\n\n')}\n`;
}

function tabular(table: TextTable): string {
  const [head, ...rows] = aligned(table, escapeLatex).map((row) => `${row.join(' & ')} \\\\`);
  const columns = 'l'.repeat(table.head.length);
  return [
    '\\begin{center}',
    `\\begin{tabular}{${columns}}`,
    '\\hline',
    head,
    '\\hline',
    ...rows,
    '\\hline',
    '\\end{tabular}',
    '\\end{center}',
  ].join('\n');
}

/** Characters that are commands, ligatures or other glyphs in LaTeX's default fonts. */
const TEXT: Record<string, string> = {
  ...Object.fromEntries([...'#$%&_{}'].map((sign) => [sign, `\\${sign}`])),
  // After \\, a bracket or a star would be read as its argument.
  ...Object.fromEntries([...'[*`'].map((sign) => [sign, `{${sign}}`])),
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '|': '\\textbar{}',
  '"': "''",
};

const MATH: Record<string, string> = {
  ...Object.fromEntries([...GREEK_LETTERS].map(([name, letter]) => [letter, `\\${name}`])),
  ο: 'o',
  ...Object.fromEntries(
    'ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega \u2126Omega µmu ±pm ×times ·cdot ≤le ≥ge ≠ne ≈approx ∝propto ∞infty →to √surd ∆Delta ϕphi ϑvartheta ϵepsilon ϱvarrho ⋅cdot ∙cdot ∂partial ∑sum ∫int ℓell ħhbar ℏhbar ∼sim ≡equiv ←gets ⟨langle ⟩rangle'
      .split(' ')
      .map((entry) => [entry[0], `\\${entry.slice(1)}`]),
  ),
  ...Object.fromEntries([...'₀₁₂₃₄₅₆₇₈₉'].map((sign, digit) => [sign, `_${digit}`])),
  '−': '-',
  '′': "'",
  '″': "''",
  '⚠': '(!)',
  '<': '<',
  '>': '>',
};

/** What pdflatex sets in its default fonts: most of Latin, and the usual punctuation. */
const KNOWN = /^[ -~¡-ª¬-º¼-ÏÑ-Ýß-ïñ-ýÿ–—‘’“”†‡•…‰€™Ā-ăĆ-ďĒ-ėĚ-ĥĨ-ĭİ-ķĹ-ľŁ-ňŌ-ťŨ-űŴ-ž]$/u;

/** Any other character would stop pdflatex, so it is written plainly, or else by its code. */
function typesettable(sign: string): string {
  if (KNOWN.test(sign)) return sign;
  const plain = sign.normalize('NFKD').replace(/\p{M}/gu, '');
  return plain !== sign
    ? escapeLatex(plain)
    : `{[}U+${sign.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]`;
}

function escapeLatex(text: string): string {
  return oneLine(text.normalize())
    .replace(/([⁻⁰¹²³⁴-⁹]+)|(\w)\u0302|./gu, (sign, exponent?: string, hatted?: string) => {
      if (exponent || hatted) return exponent ? `$^{${fromSuperscript(exponent)}}$` : `$\\hat{${hatted}}$`;
      return sign in MATH ? `$${MATH[sign]}$` : (TEXT[sign] ?? typesettable(sign));
    })
    .replace(/-(?=-)/g, '-{}');
}
