import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

/** A suite is a file in bench/suites that exports this. It prints its own tables, and throws if answers disagree. */
interface Suite {
  run(): Promise<void>;
}

const SUITES = path.join(__dirname, 'suites');

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});

async function main(wanted: string[]): Promise<void> {
  const names = readdirSync(SUITES).flatMap((file) => (file.endsWith('.ts') ? [path.basename(file, '.ts')] : []));
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown) throw new Error(`There is no suite "${unknown}". The suites are ${names.join(', ')}.`);

  const memory = Math.round(totalmem() / 2 ** 30);
  console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory} GB, Node ${process.versions.node}`);
  for (const name of wanted.length > 0 ? wanted : names) {
    const suite = (await import(pathToFileURL(path.join(SUITES, `${name}.ts`)).href)) as Suite;
    await suite.run();
  }
}
