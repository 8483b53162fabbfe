import type { Data, TypedSummary } from '../result/request';
import { refuse, type Refusal } from '../result/result';
import { UsageError, type Arguments } from './arguments';

/** Unlike a file, a pipe cannot be read twice or in parallel, so it is held in memory. */
const MOST_BYTES_PIPED = 500 * 2 ** 20;

export async function dataOf({ file, summary, options, format }: Arguments): Promise<Data | Refusal> {
  if (summary) return { summary: summary as TypedSummary };
  if (file !== undefined) return { file };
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
  const bytes = Buffer.concat(chunks);
  return format?.encoding ? { text: decoded(bytes, format.encoding) } : { utf8: bytes, identity: 'standard input' };
}

function decoded(bytes: Uint8Array, encoding: string): string {
  try {
    return new TextDecoder(encoding).decode(bytes);
  } catch {
    throw new UsageError(`"${encoding}" is not an encoding that Stima knows.`);
  }
}
