import { expect, test } from 'vitest';
import type { Request } from '../../../src/protocol/request';
import { engine } from '../estimating';
import cases from './cases.json';

interface Case {
  name: string;
  request: Request;
  /** By path in the result. */
  expect?: Record<string, number | string>;
  tolerance?: number;
  /** Patterns for the message of a refusal, and of some note. */
  refused?: string;
  note?: string;
}

test.each(cases as unknown as Case[])('$name', async ({ request, refused, note, tolerance = 1e-9, ...rest }) => {
  const result = await engine.estimate(request);
  if (refused) return expect(result).toHaveProperty('reason.message', expect.stringMatching(new RegExp(refused, 'i')));
  if (result.status === 'refused') throw new Error(result.reason.message);
  for (const [keys, wanted] of Object.entries(rest.expect ?? {})) {
    const got = keys.split('.').reduce<unknown>((inner, key) => (inner as Record<string, unknown>)[key], result);
    if (typeof wanted === 'string') expect(got).toBe(wanted);
    else expect(Math.abs((got as number) - wanted), keys).toBeLessThanOrEqual(tolerance * (Math.abs(wanted) || 1));
  }
  if (note) expect(result.notes.map(({ message }) => message).join()).toMatch(new RegExp(note, 'i'));
});
