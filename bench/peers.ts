import { execFileSync, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import which from 'which';
import { timed, type Lap } from './race';

const PREFIX = path.join(homedir(), '.cache/stima/peers');
const PYTHON = path.join(PREFIX, process.platform === 'win32' ? 'python.exe' : 'bin/python');
const RSCRIPT = path.join(PREFIX, process.platform === 'win32' ? 'Scripts/Rscript.exe' : 'bin/Rscript');
const PACKAGES = 'polars python-duckdb pandas openpyxl scipy iminuit numba emcee r-base r-survival'.split(' ');

/** A Python process that stays warm and times the functions of one module in bench/suites. */
export class Peers {
  private readonly child;
  private readonly replies;

  constructor(suite: string) {
    const args = [path.join(__dirname, 'serve.py'), path.join(__dirname, 'suites', `${suite}.py`)];
    this.child = spawn(installed(PYTHON), args, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.replies = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  /** Calls a function in a new process, whose start is timed too. */
  static once(suite: string, name: string, ...args: unknown[]): Promise<Lap> {
    return timed(async () => {
      const peers = new Peers(suite);
      const { answer } = await peers.call(name, ...args);
      peers.close();
      return answer;
    });
  }

  /** Calls a function, which returns a list of numbers. Only the call is timed. */
  async call(name: string, ...args: unknown[]): Promise<Lap> {
    this.child.stdin.write(`${JSON.stringify([name, args])}\n`);
    const reply = await this.replies.next();
    if (reply.done) throw new Error(`Python ended in ${name}.`);
    return JSON.parse(reply.value) as Lap;
  }

  close(): void {
    this.child.stdin.end();
  }
}

/** Runs an R script of bench/suites in a new process, and gives the numbers that it prints. */
export function runR(suite: string, ...args: string[]): number[] {
  const script = path.join(__dirname, 'suites', `${suite}.R`);
  return execFileSync(installed(RSCRIPT), [script, ...args], { encoding: 'utf8' })
    .trim()
    .split(/\s+/)
    .map(Number);
}

function installed(program: string): string {
  if (existsSync(program)) return program;
  const installer = ['micromamba', 'mamba', 'conda'].find((name) => which.sync(name, { nothrow: true }));
  if (!installer) throw new Error('The benchmark installs its peers with micromamba or conda. Install one of them.');
  const args = ['create', '-y', '-q', '-p', PREFIX, '--override-channels', '-c', 'conda-forge', ...PACKAGES];
  execFileSync(installer, args, { stdio: 'inherit' });
  return program;
}
