import { Parser } from 'saxen';
import { expect } from 'vitest';

const DRAWN = ['svg', 'title', 'g', 'clipPath', 'rect', 'path', 'text'];

/** The texts of an SVG file, which must be well formed, finite, and hold nothing but a drawing. */
export function textsIn(svg) {
  const [texts, faults] = [[], []];
  const parser = new Parser();
  parser.on('openTag', (name, attributes) => {
    if (!DRAWN.includes(name) || /NaN|Infinity|undefined/.test(Object.values(attributes()).join()))
      faults.push([name, attributes()]);
  });
  parser.on('text', (text, decode) => texts.push(decode(text)));
  for (const event of ['error', 'warn']) parser.on(event, (error) => faults.push(error.message));
  parser.parse(svg);
  expect(faults).toEqual([]);
  return texts;
}
