// Runs `npm ci` when the dependencies are missing or older than the lockfile. Plain JavaScript: it runs before tsx exists.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json'))
  execSync('npm ci', { stdio: 'inherit' });
