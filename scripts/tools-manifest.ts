import { readFileSync, writeFileSync } from 'node:fs';
import { TOOLS } from '../src/editor/tool-declarations';

// VS Code reads a tool's schema only from package.json. Run this when a test says that it is out of date.

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
manifest.contributes.languageModelTools = TOOLS;
writeFileSync('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
