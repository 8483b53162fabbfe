import { version } from '../../package.json';
import { DECLARATIONS } from '../engine/engine';
import { analyse } from './analyse';
import { parseArguments, UsageError } from './arguments';
import { generalHelp, modelHelp, runHelp } from './help';
import { EXIT, print } from './output';
import { run } from './run';

/** Carries out a command line, and gives the exit status. */
export async function main(words: string[]): Promise<number> {
  try {
    return await dispatch(words);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    console.error(`stima: ${error.message} See "stima --help".`);
    return EXIT.usage;
  }
}

async function dispatch([id, ...args]: string[]): Promise<number> {
  if (['--help', '-h', 'help'].includes(id)) return print(generalHelp(DECLARATIONS));
  if (id === '--version') return print(version);
  if (id === 'run') {
    const parsed = parseArguments(undefined, args);
    return parsed.delivery.help ? print(runHelp()) : run(parsed);
  }
  const model = DECLARATIONS.find((declaration) => declaration.id === id);
  if (!model) throw new UsageError(id === undefined ? 'Name a model.' : `There is no model "${id}".`);
  const parsed = parseArguments(model, args);
  return parsed.delivery.help ? print(modelHelp(model)) : analyse(model, parsed);
}
