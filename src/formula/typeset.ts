import { GREEK_LETTERS } from '../protocol/words';
import type { Expression } from './expression';

/** How the leaves of a formula are written in TeX. */
export interface Lettering {
  name: (name: string) => string;
  number: (value: number) => string;
}

/** TeX for an expression, with only the brackets that its meaning needs. */
export function typeset(node: Expression, lettering: Lettering): string {
  const plain = (child: Expression): string => typeset(child, lettering);
  const bound = (child: Expression, least: number): string =>
    tightness(child) < least ? `\\left(${plain(child)}\\right)` : plain(child);
  switch (node.kind) {
    case 'number':
      return lettering.number(node.value);
    case 'name':
      return lettering.name(node.name);
    case 'text':
      return typesetName(`"${node.text}"`);
    case 'negate':
      return `-${bound(node.argument, PRODUCT)}`;
    case 'call':
      if (node.name === 'sqrt') return `\\sqrt{${plain(node.argument)}}`;
      if (node.name === 'abs') return `\\left|${plain(node.argument)}\\right|`;
      return `\\operatorname{${node.name}}\\left(${plain(node.argument)}\\right)`;
    case '+':
    case '-':
      return `${plain(node.left)} ${node.kind} ${bound(node.right, PRODUCT)}`;
    case '*':
      return `${bound(node.left, SIGNED)} \\cdot ${bound(node.right, PRODUCT)}`;
    case '/':
      return `\\frac{${plain(node.left)}}{${plain(node.right)}}`;
    case '^':
      return `{${bound(node.left, ATOM)}}^{${plain(node.right)}}`;
    case 'min':
    case 'max':
      return `\\${node.kind}\\left(${plain(node.left)}, ${plain(node.right)}\\right)`;
    case 'when':
      return `\\left[${plain(node.left)}\\right] \\cdot ${bound(node.right, PRODUCT)}`;
    default:
      return `${plain(node.left)} ${RELATIONS[node.kind] ?? node.kind} ${plain(node.right)}`;
  }
}

/** A name as a symbol: `tau` as τ, `b1` with a subscript, and anything else as text that TeX cannot take for a command. */
export function typesetName(name: string): string {
  const [, stem, index] = /^([A-Za-z]+)_?(\d*)$/.exec(name) ?? [];
  const symbol = GREEK.has(stem) ? `\\${stem}` : stem?.length === 1 ? stem : undefined;
  if (symbol) return index ? `{${symbol}_{${index}}}` : `{${symbol}}`;
  return `\\text{${name.replace(/[\\{}$&#%_^~]|\s/g, (sign) => ESCAPES.get(sign) ?? (sign.trim() ? `\\${sign}` : ' '))}}`;
}

const RELATIONS: Record<string, string> = {
  '<=': '\\le',
  '>=': '\\ge',
  '==': '=',
  '!=': '\\ne',
  and: '\\land',
  or: '\\lor',
};

const [SUM, SIGNED, PRODUCT, ATOM] = [1, 2, 3, 4];

function tightness(node: Expression): number {
  if (node.kind === '+' || node.kind === '-' || /^[<>=!]|and|or/.test(node.kind)) return SUM;
  if (node.kind === 'negate' || (node.kind === 'number' && node.value < 0)) return SIGNED;
  // Very small and very large numbers are written as products with a power of ten.
  if (node.kind === 'number') return node.value === 0 || (node.value >= 1e-4 && node.value < 1e12) ? ATOM : PRODUCT;
  return node.kind === 'name' || node.kind === 'call' ? ATOM : PRODUCT;
}

const GREEK = new Set([...GREEK_LETTERS.keys(), ...'Gamma Delta Theta Lambda Sigma Phi Psi Omega'.split(' ')]);

const ESCAPES = new Map([
  ['\\', '\\textbackslash{}'],
  ['^', '\\textasciicircum{}'],
  ['~', '\\textasciitilde{}'],
]);
