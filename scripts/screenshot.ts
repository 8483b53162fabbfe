import { Driver } from './editor/driver';

/** Takes the README's picture in a real editor. */
async function main(): Promise<void> {
  const settings = { 'workbench.colorTheme': 'Default Dark Modern', 'editor.occurrencesHighlight': 'off' };
  const editor = await Driver.launch({ settings, pixelRatio: 1.5 });
  await editor.page.setViewportSize({ width: 1160, height: 890 });
  await editor.open('iris.csv');
  await editor.run('View: Toggle Primary Side Bar Visibility');
  await editor.goTo(2, 2);
  await editor.run('Stima: Estimate Gaussian Parameters');
  await editor.panel.locator('canvas').first().waitFor();
  await editor.run('View: Focus First Editor Group');
  await (await editor.hoverAt(14, 10)).getByText('Median').waitFor();
  await editor.page.waitForTimeout(1000);
  await editor.page.screenshot({ path: 'docs/screenshot.png' });
  await editor.close();
}

void main();
