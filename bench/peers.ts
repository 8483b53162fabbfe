import { execFileSync, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import which from 'which';
import type { Lap } from './race';

const PREFIX = path.join(homedir(), '.cache/stima/peers');
const PYTHON = path.join(PREFIX, process.platform === 'win32' ? 'python.exe' : 'bin/python');
const PACKAGES = ['polars', 'python-duckdb', 'pandas', 'scipy', 'iminuit', 'numba'];

/** A Python process that stays warm and times the functions of one module in bench/suites. */
export class Peers {
  private readonly child;
  private readonly replies;

  constructor(suite: string) {
    const args = [path.join(__dirname, 'serve.py'), path.join(__dirname, 'suites', `${suite}.py`)];
    this.child = spawn(installedPython(), args, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.replies = createInterface(this.child.stdout)[Symbol.asyncIterator]();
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

function installedPython(): string {
  if (existsSync(PYTHON)) return PYTHON;
  const installer = ['micromamba', 'mamba', 'conda'].find((name) => which.sync(name, { nothrow: true }));
  if (!installer) throw new Error('The benchmark installs its peers with micromamba or conda. Install one of them.');
  const args = ['create', '-y', '-q', '-p', PREFIX, '--override-channels', '-c', 'conda-forge', ...PACKAGES];
  execFileSync(installer, args, { stdio: 'inherit' });
  return PYTHON;
}
