export const PANEL_TYPE = 'stima.panel';
/** What stack traces call the panel's script, which is inlined and has no address. */
export const PANEL_SCRIPT = 'stima/dist/panel/main.js';

/** Each is registered as `stima.NAME`. All but `openFromHover` are listed in package.json. */
export const COMMAND_NAMES = [
  'analyze',
  'gaussian',
  'bayes',
  'poissonLine',
  'distribution',
  'curve',
  'analyzeTerminal',
  'openSample',
  'export',
  'pin',
  'openFromHover',
] as const;

export type CommandName = (typeof COMMAND_NAMES)[number];
