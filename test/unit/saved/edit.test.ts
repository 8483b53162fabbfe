import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonical, EMPTY_FILE, withAnalysis } from '../../../src/saved/edit';
import { parseSaved } from '../../../src/saved/file';

const TEXT = `// Lab 3
{
  "version": 1,
  "analyses": {
    "fit": {
      "model": "curve", // a line
      // from Tuesday
      "data": { "file": "./spring.csv" },
      "columns": { "x": "m", /* grams */ "y": "l" },
      "options": { "level": 0.9 } // as the manual asks
    } // the first
  }
}
`;
const requestIn = (text, name = 'fit') => parseSaved(text).analyses.get(name).request;

test('a new analysis goes to the end, after the comment of the last', () => {
  expect(withAnalysis(TEXT, 'g', { model: 'propagate', options: { given: { a: 'fit.m' } } }))
    .toContain(`    }, // the first
    "g": {
      "model": "propagate",
      "options": { "given": { "a": "fit.m" } }
    }
  }
}`);
});

test('only what has changed is rewritten', () => {
  const before = requestIn(TEXT);
  const after = { ...before, columns: { x: 'm', y: 'T^2', by: 'day' }, prepare: { where: 'm > 5' } };
  expect(withAnalysis(TEXT, 'fit', after, before)).toBe(
    TEXT.replace('"y": "l"', '"y": "T^2", "by": "day"').replace(
      '} // as the manual asks',
      '}, // as the manual asks\n      "prepare": { "where": "m > 5" }',
    ),
  );
});

test('a part that is removed leaves no empty line', () => {
  const { data, ...rest } = requestIn(TEXT);
  expect(withAnalysis(TEXT, 'fit', rest, { ...rest, data })).toBe(TEXT.replace(/ +"data".*\n/, ''));
});

test('tabs and CRLF are kept', () => {
  const text = withAnalysis(EMPTY_FILE.replaceAll('  ', '\t').replaceAll('\n', '\r\n'), 'a', { model: 'propagate' });
  expect(text).toBe(
    '{\r\n\t"version": 1,\r\n\t"analyses": {\r\n\t\t"a": {\r\n\t\t\t"model": "propagate"\r\n\t\t}\r\n\t}\r\n}\r\n',
  );
});

test('any series of saves reads back as the last, with every comment', () => {
  const entries = fc.dictionary(fc.constantFrom('x', 'y', 'a "b"', 'constructor'), fc.constantFrom('m', 'l', '// }'));
  const request = fc.record(
    {
      model: fc.constantFrom('curve', 'gaussian'),
      data: fc.constantFrom({ file: './spring.csv' }, { files: ['a', 'b'] }),
      columns: entries,
      options: fc.record({ level: fc.constant(0.5), derived: entries }, { requiredKeys: [] }),
    },
    { requiredKeys: ['model'] },
  );
  fc.assert(
    fc.property(fc.array(request, { minLength: 1, maxLength: 4 }), (requests) => {
      const text = requests.reduce((soFar, next) => withAnalysis(soFar, 'fit', next, requestIn(soFar)), TEXT);
      expect(parseSaved(text).faults).toEqual([]);
      expect(canonical(requestIn(text))).toEqual(canonical(requests.at(-1)));
      for (const comment of ['Lab 3', 'a line', 'from Tuesday', 'as the manual asks', 'the first'])
        expect(text).toContain(`// ${comment}`);
    }),
    { numRuns: 500 },
  );
});
