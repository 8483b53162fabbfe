import type { Data, TypedSummary } from '../protocol/request';
import { refuse, type Refusal } from '../protocol/result';
import type { Arguments } from './arguments';

/** Unlike a file, a pipe cannot be read twice or in parallel, so it is held in memory. */
const MOST_BYTES_PIPED = 500 * 2 ** 20;

export async function dataOf({ files = [], summary, options }: Arguments): Promise<Data | Refusal> {
  if (summary) return { summary: summary as TypedSummary };
  if (files.length > 0) return files.length > 1 ? { files } : { file: files[0] };
  if (options?.successes !== undefined) return { text: '' };

  if (process.stdin.isTTY) console.error('Type or paste the data, then press Ctrl+D.');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((size += chunk.length) > MOST_BYTES_PIPED) {
      return refuse(
        'too-large',
        `Standard input may be at most ${MOST_BYTES_PIPED / 2 ** 20} MB. A file may be any size.`,
      );
    }
  }
  return { bytes: Buffer.concat(chunks), identity: 'standard input' };
}
