export const PANEL_TYPE = 'stima.panel';
/** What stack traces call the panel's script, which is inlined and has no address. */
export const PANEL_SCRIPT = 'stima/dist/panel/main.js';

export const SAVED_SUFFIX = '.stima.json';
export const SAVED_FILES = `**/*${SAVED_SUFFIX}`;

export function isSavedFile({ path }: { path: string }): boolean {
  return path.endsWith(SAVED_SUFFIX);
}

export const TOOL_NAMES = ['stima_describe', 'stima_estimate'] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

/** Each is registered as `stima.NAME`. All but the last two are listed in package.json. */
export const COMMAND_NAMES = [
  'analyze',
  'gaussian',
  'bayes',
  'poissonLine',
  'distribution',
  'curve',
  'propagate',
  'compare',
  'analyzeTerminal',
  'openSample',
  'export',
  'pin',
  'save',
  'openSaved',
  'keepPanel',
  'openFromHover',
  'toggleRun',
] as const;

export type CommandName = (typeof COMMAND_NAMES)[number];
