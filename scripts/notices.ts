import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';

/** The licence of every package that a bundle took code from. Packages that share a text are listed together. */
export async function noticesFor(inputs: string[]): Promise<string> {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const packagesOf = new Map<string, string[]>();
  for (const folder of [...folders].sort()) {
    const { name, version, license } = JSON.parse(await readFile(path.join(folder, 'package.json'), 'utf8'));
    const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const texts = await Promise.all(files.map((file) => readFile(path.join(folder, file), 'utf8')));
    const text = texts.join('\n').trim() || `Licence: ${license}`;
    packagesOf.set(text, [...(packagesOf.get(text) ?? []), `${name} ${version}`]);
  }
  const sections = [...packagesOf].map(([text, names]) => `${names.join('\n')}\n\n${text}\n`);
  const preface = 'Stima includes the packages below. Its sample data is credited in media/samples/README.md.\n';
  return [preface, ...sections].join(`\n${'='.repeat(80)}\n\n`);
}
