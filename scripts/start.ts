import { randomBytes } from 'node:crypto';
import path from 'node:path';
import spawn from 'cross-spawn';
import { findEditor } from './editor/find';
import { Profile, withPayload } from './editor/profile';
import { browserCommand } from './editor/programs';

async function main(): Promise<void> {
  const editor = await findEditor();
  const profile = new Profile(editor);
  await profile.install();
  const iris = path.join(profile.folder, 'iris.csv');
  console.log('Hover over a number, or press F1 and run "Stima: Analyze Data…". The workspace is deleted at the end.');
  if (editor.kind === 'desktop') return void profile.start(editor.executable, [profile.folder, iris]);

  const password = randomBytes(12).toString('base64url');
  const { href } = withPayload(await profile.serve(password), { openFile: iris });
  console.log(`\nOpen      ${href}\nPassword  ${password}\n\nPress Ctrl+C to stop.`);
  // Where there is no desktop to open a browser on, the printed address serves.
  const [command, ...args] = browserCommand(href);
  spawn(command, args, { stdio: 'ignore' }).on('error', () => {});
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
