import { expect, test } from 'vitest';
import { svgOf } from '../../../src/chart/svg';
import { engine } from '../estimating';
import { textsIn } from '../svg';

async function textsFor(label) {
  const quoted = `"${label.replaceAll('"', '""')}"`;
  const data = { text: `g,v\nplain,1.5\nplain,2.5\n${quoted},3.5\n${quoted},5.5\n` };
  const { plots } = await engine.analyse({ model: 'gaussian', data, columns: { by: 'g' } }, {}, undefined, {});
  return plots.map(svgOf).flatMap(textsIn);
}

test.each(['<script/>', '</text><a>', 'R&D &lt;', '"a" ]]>', '<!-- µ'])(
  'the label %s stays text in SVG',
  async (label) => {
    expect(await textsFor(label)).toContain(label);
  },
);

test('a control character, which XML cannot hold, becomes a space', async () => {
  expect(await textsFor('a\u0007b')).toContain('a b');
});
