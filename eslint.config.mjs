import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

/** What each folder of src may import, of the other folders and of the packages that belong to one folder. */
const LAYERS = {
  protocol: [],
  numeric: [],
  threads: ['node:'],
  formula: ['protocol'],
  data: ['numeric', 'formula', 'threads', 'protocol', 'node:'],
  report: ['protocol'],
  chart: ['report', 'protocol'],
  distributions: ['numeric', 'formula'],
  likelihood: ['distributions', 'numeric', 'formula'],
  inference: ['likelihood', 'distributions', 'numeric', 'formula', 'report', 'protocol'],
  models: ['inference', 'likelihood', 'distributions', 'data', 'numeric', 'formula', 'report', 'protocol'],
  engine: ['models', 'inference', 'report', 'data', 'numeric', 'formula', 'threads', 'protocol', 'node:'],
  saved: ['engine', 'inference', 'formula', 'numeric', 'report', 'protocol', 'node:'],
  cli: ['saved', 'engine', 'chart', 'report', 'threads', 'protocol', 'node:'],
  editor: ['saved', 'engine', 'inference', 'formula', 'data', 'report', 'threads', 'protocol', 'vscode', 'node:'],
  panel: ['chart', 'report', 'protocol', 'preact'],
};
const FOLDERS = Object.keys(LAYERS).filter((layer) => !layer.includes('/'));
const PACKAGES = ['vscode', 'node:', 'preact'];

const layerRules = Object.entries(LAYERS).map(([layer, allowed]) => {
  const barred = (names) => names.filter((name) => !allowed.includes(name) && !layer.startsWith(name)).join('|');
  const regex = `^((\\.\\./)+(${barred(FOLDERS)})/|(${barred(PACKAGES)})(?!-))`;
  const message = `src/${layer} may import only: ${allowed.join(', ') || 'itself'}. See docs/architecture.md.`;
  return {
    files: [`src/${layer}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
  };
});

export default defineConfig(
  { ignores: ['dist', '.cache'] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-eval': 'error', 'no-new-func': 'error' } },
  {
    files: ['{src,scripts,bench}/**/*.{ts,tsx}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/no-non-null-assertion': 'error' },
  },
  layerRules,
);
