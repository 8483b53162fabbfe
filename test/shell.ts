import spawn from 'cross-spawn';
import which from 'which';

const POWERSHELL = which.sync('pwsh', { nothrow: true }) ?? which.sync('powershell', { nothrow: true });

/** The quoting of the system's own shell. */
export const OWN_SHELL = process.platform === 'win32' ? 'powershell' : 'posix';

export function hasShell(shell) {
  return shell === 'powershell' ? POWERSHELL !== null : process.platform !== 'win32';
}

/** Runs a command line in a real shell, with a Node script as `stima`, and gives what it prints. */
export function runInShell(command, script, { shell = OWN_SHELL, cwd } = {}) {
  const options = {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, STIMA_NODE: process.execPath, STIMA_SCRIPT: script },
  };
  if (shell === 'posix')
    return spawn.sync('sh', ['-c', `stima() { "$STIMA_NODE" "$STIMA_SCRIPT" "$@"; }; ${command}`], options).stdout;
  const program = `function stima { & $env:STIMA_NODE $env:STIMA_SCRIPT @args }; ${command}`;
  const encoded = Buffer.from(program, 'utf16le').toString('base64');
  return spawn.sync(POWERSHELL, ['-NoProfile', '-NonInteractive', '-EncodedCommand', encoded], options).stdout;
}
