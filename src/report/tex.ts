/** A template tag for TeX: backslashes stay as typed, numbers are rounded, and strings are taken as TeX. */
export function tex(parts: TemplateStringsArray, ...values: (number | string)[]): string {
  return parts.raw.reduce((text, part, i) => {
    const value = values[i - 1];
    const isOperand = /(?:[-+]|\\cdot|\\times)\s*$/.test(text) || part.startsWith('^');
    return text + (typeof value === 'number' ? texNumber(value, isOperand) : value) + part;
  });
}

/** Six significant digits, or every digit of a count. As an operand, a negative or scientific number is bracketed. */
export function texNumber(value: number, isOperand: boolean = false): string {
  if (Number.isNaN(value)) return '\\text{undefined}';
  const rounded = Number.isInteger(value) && Math.abs(value) < 1e12 ? value : Number(value.toPrecision(6));
  const plain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e12);
  const [digits, exponent] = (plain ? String(rounded) : rounded.toExponential()).split('e');
  const text = digits.replace('Infinity', '\\infty') + (exponent ? `\\times 10^{${Number(exponent)}}` : '');
  return isOperand && (value < 0 || exponent) ? `(${text})` : `{${text}}`;
}
