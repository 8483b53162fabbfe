import { randomUUID } from 'node:crypto';
import { _electron as electron, chromium, type Page } from 'playwright-core';
import { findChromium } from './find';
import type { Profile } from './profile';

export interface EditorWindow {
  page: Page;
  close: () => Promise<void>;
}

const VIEWPORT = { width: 1400, height: 900 };
const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** The editor's window on the profile's workspace, under Playwright's control. */
export async function openWindow(profile: Profile, deviceScaleFactor: number = 1): Promise<EditorWindow> {
  if (profile.editor.kind === 'desktop') {
    const application = await electron.launch({
      executablePath: profile.editor.executable,
      args: [...profile.flags, '--no-sandbox', '--skip-welcome', '--skip-release-notes', profile.folder],
      env: profile.env,
    });
    const page = await application.firstWindow();
    await page.setViewportSize(VIEWPORT);
    return { page, close: () => application.close().finally(profile.dispose) };
  }
  const { url, ...window } = await signIn(profile, deviceScaleFactor);
  await window.page.goto(url.href);
  return window;
}

/** A blank page in a browser that is signed in to a new code-server, and the workspace's address. */
export async function signIn(profile: Profile, deviceScaleFactor: number = 1): Promise<EditorWindow & { url: URL }> {
  const password = randomUUID();
  const [url, browser] = await Promise.all([
    profile.serve(password),
    chromium.launch({ executablePath: findChromium(), args: OFFLINE }),
  ]);
  const page = await browser.newPage({
    viewport: VIEWPORT,
    deviceScaleFactor,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await page.request.post(new URL('/login', url).href, { form: { password }, maxRedirects: 0 });
  return { url, page, close: () => browser.close().finally(profile.dispose) };
}
