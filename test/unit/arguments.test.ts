import { expect, test } from 'vitest';
import { parseArguments } from '../../src/cli/arguments';
import { DECLARATIONS } from '../../src/engine/engine';

const gaussian = DECLARATIONS.find(({ id }) => id === 'gaussian');

test('an unknown flag is named, though its value looks like a second file', () => {
  expect(() => parseArguments(gaussian, ['a.csv', '--colum', 'v'])).toThrow('gaussian has no flag --colum.');
});
