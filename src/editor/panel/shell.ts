import type { Shell } from '../../report/command';

/** The quoting for the shell at a path. cmd.exe has none that holds every name, and PowerShell comes with it. */
export function quotingOf(shell: string): Shell {
  return /^(pwsh(-preview)?|powershell|cmd)$/.test(nameOf(shell)) ? 'powershell' : 'posix';
}

/** Why a command, quoted as `quotingOf` says, would not run as it is in that shell. */
export function caveatFor(command: string, shell: string): string | undefined {
  if (nameOf(shell) === 'cmd' && command.includes("'"))
    return 'The command is quoted for PowerShell. Command Prompt does not take its single quotes.';
  if (nameOf(shell) === 'powershell' && command.includes('"'))
    return 'Windows PowerShell drops the double quotes inside this command. Run it in PowerShell 7.3 or later.';
  return undefined;
}

function nameOf(shell: string): string {
  return shell.toLowerCase().replace(/^.*[\\/]|\.exe$/g, '');
}
