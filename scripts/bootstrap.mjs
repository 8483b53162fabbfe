// Installs the dependencies when they are missing or older than the lockfile. Plain JavaScript: it runs before tsx exists.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  // A global install from git prepares the clone without its dependencies, and passes its own settings down.
  execSync('npm ci --ignore-scripts --include=dev --global=false', { stdio: 'inherit' });
}
