import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Editor } from './find';

export const VSIX = 'stima.vsix';

/** An editor that asks nothing, shows nothing else and stays off the network. */
const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.editorLargeFileConfirmation': 1024,
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'files.autoSave': 'off',
  'files.simpleDialog.enable': true,
  'editor.minimap.enabled': false,
};

const SERVER_FLAGS = [
  '--bind-addr=127.0.0.1:0',
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-getting-started-override',
  '--disable-proxy',
  '--ignore-last-opened',
];

/** A throwaway home for one run of an editor, with a workspace that holds the samples. It leaves nothing behind. */
export class Profile {
  private readonly root = mkdtempSync(path.join(tmpdir(), 'stima-'));
  private readonly children: ChildProcessWithoutNullStreams[] = [];
  readonly folder = path.join(this.root, 'samples');
  readonly flags = [
    `--user-data-dir=${path.join(this.root, 'data')}`,
    `--extensions-dir=${path.join(this.root, 'extensions')}`,
  ];

  constructor(
    readonly editor: Editor,
    settings: Record<string, unknown> = {},
    { restricted = false }: { restricted?: boolean } = {},
  ) {
    const user = path.join(this.root, 'data', 'User');
    mkdirSync(user, { recursive: true });
    writeFileSync(path.join(user, 'settings.json'), JSON.stringify({ ...QUIET, ...settings }));
    cpSync('media/samples', this.folder, { recursive: true });
    if (!restricted) this.flags.push('--disable-workspace-trust');
    process.once('exit', this.dispose);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(1));
  }

  async install(vsix: string = VSIX): Promise<void> {
    // conda-forge's wrapper splits its arguments on spaces, which the project's path may have.
    const copy = path.join(this.root, path.basename(vsix));
    copyFileSync(vsix, copy);
    const [status] = await once(this.start(this.editor.cli, ['--install-extension', copy]), 'close');
    if (status !== 0) throw new Error(`${this.editor.cli} could not install ${vsix}.`);
  }

  /** Starts code-server on loopback, and gives the address of the workspace. */
  serve(password: string): Promise<URL> {
    const server = this.start(this.editor.cli, SERVER_FLAGS, { PASSWORD: password, HASHED_PASSWORD: undefined });
    let log = '';
    return new Promise((resolve, reject) => {
      server.stderr.on('data', (chunk) => (log += chunk));
      server.stdout.on('data', (chunk) => {
        const address = /listening on (http:\S+)/.exec((log += chunk))?.[1];
        if (address) resolve(new URL(`?${new URLSearchParams({ folder: this.folder })}`, address));
      });
      server.on('error', reject).on('exit', () => reject(new Error(`code-server ended:\n${log}`)));
    });
  }

  start(command: string, args: string[], variables: NodeJS.ProcessEnv = {}): ChildProcessWithoutNullStreams {
    const env = {
      ...process.env,
      // conda-forge's wrapper runs the first node on PATH.
      PATH: path.dirname(command) + path.delimiter + process.env.PATH,
      ...(this.editor.kind === 'server' && {
        XDG_CONFIG_HOME: this.root,
        XDG_DATA_HOME: this.root,
        EXTENSIONS_GALLERY: '{}',
      }),
      PORT: undefined,
      VSCODE_IPC_HOOK_CLI: undefined,
      ELECTRON_RUN_AS_NODE: undefined,
      ...variables,
    };
    const isWindows = process.platform === 'win32';
    const shell = command.endsWith('.cmd');
    const words = [command, ...this.flags, ...args].map((word) => (shell ? `"${word}"` : word));
    const child = spawn(words[0], words.slice(1), { env, detached: !isWindows, shell });
    child.stdout.resume();
    child.stderr.resume();
    this.children.push(child);
    return child;
  }

  /** Each child leads its own process group, so this ends what was started here and nothing else. */
  readonly dispose = (): void => {
    for (const { pid, exitCode, signalCode } of this.children.splice(0)) {
      if (pid && exitCode === null && signalCode === null)
        process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
    }
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  };
}

/** Adds startup arguments to a code-server address. Each value is a path on the server. */
export function withPayload(url: URL, paths: Record<string, string>): URL {
  const payload = Object.entries(paths).map(([name, file]) => [
    name,
    `vscode-remote://${url.host}${encodeURI(path.resolve(file))}`,
  ]);
  const extended = new URL(url);
  extended.searchParams.set('payload', JSON.stringify(payload));
  return extended;
}
