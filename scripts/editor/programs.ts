import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';

// Where Windows, macOS and Linux differ in finding, opening and ending programs.

/** From the folder of the `code` script to the application, in each system's layout. */
const APPLICATIONS = [
  '../code',
  '../code-insiders',
  '../Code.exe',
  '../Code - Insiders.exe',
  '../../../MacOS/Code',
  '../../../MacOS/Code - Insiders',
  '../../../MacOS/Electron',
];

/** `code` is a script beside the application. In a remote window it has none, and cannot open an editor. */
export function applicationBeside(cli: string): string | undefined {
  const folder = path.dirname(realpathSync(cli));
  return APPLICATIONS.map((place) => path.resolve(folder, place)).find(existsSync);
}

/** The command that opens an address in the user's browser. */
export function browserCommand(address: string, platform: NodeJS.Platform = process.platform): string[] {
  if (platform === 'win32') return ['rundll32', 'url.dll,FileProtocolHandler', address];
  return [platform === 'darwin' ? 'open' : 'xdg-open', address];
}
