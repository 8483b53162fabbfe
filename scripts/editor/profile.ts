import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import spawn from 'cross-spawn';
import type { Editor } from './find';

export const VSIX = 'stima.vsix';

const IS_WINDOWS = process.platform === 'win32';
const NOT_INHERITED = ['PORT', 'HASHED_PASSWORD', 'VSCODE_IPC_HOOK_CLI', 'ELECTRON_RUN_AS_NODE'];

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
  /** The temporary folder is behind a link on macOS, and may have a short name on Windows. File events use neither. */
  private readonly root = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'stima-')));
  private readonly children: ChildProcess[] = [];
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
    const server = this.start(this.editor.cli, SERVER_FLAGS, { PASSWORD: password });
    let log = '';
    return new Promise((resolve, reject) => {
      server.stderr?.on('data', (chunk) => (log += chunk));
      server.stdout?.on('data', (chunk) => {
        const address = /listening on (http:\S+)/.exec((log += chunk))?.[1];
        if (address) resolve(new URL(`?${new URLSearchParams({ folder: this.folder })}`, address));
      });
      server.on('error', reject).on('exit', () => reject(new Error(`code-server ended:\n${log}`)));
    });
  }

  /** The environment for the editor. A terminal inside VS Code sets variables that would redirect it. */
  get env(): Record<string, string> {
    const own = this.editor.kind === 'server' && {
      // conda-forge's wrapper runs the first node on PATH.
      PATH: path.dirname(this.editor.cli) + path.delimiter + process.env.PATH,
      XDG_CONFIG_HOME: this.root,
      XDG_DATA_HOME: this.root,
      EXTENSIONS_GALLERY: '{}',
    };
    const inherited = Object.entries(process.env).flatMap(([name, value]) =>
      value === undefined || NOT_INHERITED.includes(name) ? [] : [[name, value] as const],
    );
    return { ...Object.fromEntries(inherited), ...own };
  }

  /** On Windows `code` is a batch file, which Node's own `spawn` refuses. */
  start(command: string, args: string[], variables: Record<string, string> = {}): ChildProcess {
    const options = { env: { ...this.env, ...variables }, detached: !IS_WINDOWS };
    const child = spawn(command, [...this.flags, ...args], options);
    child.stdout?.resume();
    child.stderr?.resume();
    this.children.push(child);
    return child;
  }

  /** Ends each child with its descendants, by its process group or its tree, and nothing else. */
  readonly dispose = (): void => {
    for (const { pid, exitCode, signalCode } of this.children.splice(0)) {
      if (!pid || exitCode !== null || signalCode !== null) continue;
      if (IS_WINDOWS) spawn.sync('taskkill', ['/pid', String(pid), '/t', '/f']);
      else process.kill(-pid, 'SIGKILL');
    }
    // Windows keeps files locked for a moment after their process has ended.
    rmSync(this.root, { recursive: true, force: true, maxRetries: 10, retryDelay: 200 });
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
