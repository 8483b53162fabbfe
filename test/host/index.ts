import Mocha from 'mocha';
import { defineSuite } from './suite';
import { defineToolTests } from './tools';

/** What VS Code calls to run the tests inside its extension host. */
export function run() {
  const mocha = new Mocha({ timeout: 30_000, color: false });
  mocha.suite.emit('pre-require', globalThis, 'suite', mocha);
  defineSuite();
  defineToolTests();
  return new Promise((resolve, reject) =>
    mocha.run((failures) => (failures ? reject(new Error(`${failures} failed`)) : resolve())),
  );
}
