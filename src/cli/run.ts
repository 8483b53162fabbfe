import { dsvFormat } from 'd3-dsv';
import { DECLARATIONS, Engine } from '../engine/engine';
import { declarationOf } from '../protocol/declaration';
import type { Fault } from '../protocol/saved';
import { FORMATS, type FormatName } from '../report/formats';
import type { Exported } from '../report/report';
import { inert } from '../report/sheet';
import { oneLine } from '../report/text';
import { beside, runOnDisk } from '../saved/disk';
import { hasDraws, withDraws } from '../saved/draws';
import type { Origin } from '../saved/inputs';
import { filesOf } from '../saved/run';
import { UsageError, type Arguments } from './arguments';
import { EXIT, print, writeFigures } from './output';

/** Runs a file of saved analyses, and gives the exit status. Each fault is named, and the rest still run. */
export async function run({ files = [], delivery: { output = 'text', figures } }: Arguments): Promise<number> {
  if (files.length !== 1) throw new UsageError('run takes one file of saved analyses, such as lab.stima.json.');
  const [file] = files;
  const engine = new Engine({ mayStall: true });
  const { outcomes, faults } = await runOnDisk(engine, file);
  const written = new Map<string, string>();
  const stems = new Set<string>();
  for (const { name, result, origin } of outcomes) {
    if (origin && figures) {
      const { plots = [] } = await engine.analyse(beside(file, origin.request), {}, undefined, {});
      await writeFigures(figures, freeStem(name, stems), plots);
    }
    const subject = origin && (await exported(engine, file, origin, output));
    if (subject)
      written.set(
        name,
        FORMATS[output].write({ ...subject, model: { ...subject.model, title: `${name} · ${subject.model.title}` } }),
      );
    else if (output === 'json') written.set(name, JSON.stringify(result));
  }
  if (written.size > 0 || output === 'json') print(joined(written, output));
  for (const fault of faults) console.error(told(file, fault));
  const lacksDraws = output === 'draws' && written.size === 0;
  if (lacksDraws) console.error('stima: No analysis of this file has draws. Give one "priors" in its options.');
  return faults.length > 0 || lacksDraws ? EXIT.refused : EXIT.fitted;
}

/** Undefined where draws are wanted of an analysis that has none. */
async function exported(
  engine: Engine,
  file: string,
  origin: Origin,
  output: FormatName,
): Promise<Exported | undefined> {
  const [request, model] = [beside(file, origin.request), declarationOf(DECLARATIONS, origin.result.model)];
  const subject = { model, result: origin.result, source: filesOf(origin.request).join(', ') };
  if (output !== 'draws') return { ...subject, robust: await engine.accompany(request, origin.result) };
  if (!hasDraws(origin.result)) return undefined;
  const result = await withDraws(engine, request);
  return result && { ...subject, result };
}

/** Documents follow one another. Sheets become one, with the analysis's name in a first column. */
function joined(written: Map<string, string>, output: FormatName): string {
  if (output === 'json')
    return JSON.stringify(
      Object.fromEntries([...written].map(([name, text]) => [name, JSON.parse(text) as unknown])),
      null,
      2,
    );
  const separator = { csv: ',', tsv: '\t' }[FORMATS[output].extension];
  if (!separator) return [...written.values()].join('\n');
  const dsv = dsvFormat(separator);
  const sheets = [...written].map(([name, text]) => ({ name, cells: dsv.parseRows(text) }));
  const columns = [...new Set(sheets.flatMap(({ cells }) => cells[0]))];
  const rows = sheets.flatMap(({ name, cells: [head, ...body] }) =>
    body.map((row) => [inert(name), ...columns.map((column) => row[head.indexOf(column)] ?? '')]),
  );
  return dsv.formatRows([['analysis', ...columns], ...rows]);
}

/** Names that differ only in case or in signs would give the same file. */
function freeStem(name: string, taken: Set<string>): string {
  const base = name.replace(/[^\p{L}\d_]+/gu, '_').slice(0, 40);
  let stem = base;
  for (let count = 2; taken.has(stem.toLowerCase()); count++) stem = `${base}_${count}`;
  taken.add(stem.toLowerCase());
  return stem;
}

/** In the form that terminals and editors turn into a link. */
function told(file: string, { line, character, analysis, message }: Fault): string {
  return oneLine(`${file}:${line}:${character}: ${analysis === undefined ? '' : `${analysis}: `}${message}`);
}
