import { refuse, type Refusal } from '../protocol/result';
import { LIMITS } from './limits';
import { firstBytes, type Source } from './text/bytes';
import { countLineEnds } from './text/lines';

const SUMMARIES = /^Benchmark #?\d+: .*\s+Time \(mean|^command,mean,stddev,median/m;
const RESULTS = /^\s*\{\s*"results":\s*\[\s*\{\s*"command"/;

/** Whether a text starts as one of hyperfine's outputs does. */
export function isHyperfine(source: Source): boolean {
  const head = firstBytes(source, 4096).toString();
  return SUMMARIES.test(head) || RESULTS.test(head);
}

/** hyperfine's JSON as a table of commands and times, in which each time keeps its line where it can. */
export function transcribeHyperfine(source: Source): string | Refusal {
  const text = firstBytes(source, LIMITS.listBytes)
    .toString()
    .replace(/^\ufeff/, '');
  if (!RESULTS.test(text))
    return refuse(
      'no-times',
      'This output of hyperfine has only summaries, and a comparison needs each time. Run it with --export-json FILE, and give that file.',
    );
  try {
    JSON.parse(text);
  } catch {
    return refuse('damaged-json', 'This JSON of hyperfine is damaged or cut short. Export it again.');
  }
  const lines = ['command\ttime (s)'];
  let [command, line, passed] = ['', 0, 0];
  for (const match of text.matchAll(/"command":\s*("(?:[^"\\]|\\.)*")|"times":\s*\[([^\]]*)\]/g)) {
    if (match[1]) command = (JSON.parse(match[1]) as string).replace(/\s/g, ' ').replaceAll('"', '""');
    for (const time of match[2] ? match[0].matchAll(/\d[\d.eE+-]*/g) : []) {
      line += countLineEnds(text.slice(passed, (passed = match.index + time.index)));
      while (lines.length < line) lines.push('#');
      lines.push(`"${command}"\t${time[0]}`);
    }
  }
  return lines.join('\n');
}
