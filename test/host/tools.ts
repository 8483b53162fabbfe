import assert from 'node:assert/strict';
import * as vscode from 'vscode';

async function invoke(name, input) {
  const { content } = await vscode.lm.invokeTool(name, { input, toolInvocationToken: undefined });
  return content.map(({ value }) => value);
}

/** VS Code answers every dialog with yes in this suite, so the question before reading outside is in test/browser. */
export function defineToolTests() {
  describe('the language-model tools', () => {
    it("list a file's columns, and the models that suit them", async () => {
      const [text] = await invoke('stima_describe', { data: { file: 'iris.csv' } });
      const { models, tables } = JSON.parse(text);
      assert.deepEqual(tables[0].columns.at(0), { name: 'Sepal.Length', holds: 'number' });
      assert.equal(tables[0].columns.at(-1).name, 'Species');
      assert.ok(tables[0].suitedModels.includes('gaussian'));
      assert.ok('propagate' in models);
    });

    it("give a model's own schema", async () => {
      const [text] = await invoke('stima_describe', { model: 'curve' });
      assert.ok('formula' in JSON.parse(text).schema.properties.options.properties);
    });

    it('give the report, and the estimates unrounded', async () => {
      const input = { model: 'gaussian', data: { file: 'iris.csv' }, columns: { x: 'Sepal.Length' } };
      const [report, numbers] = await invoke('stima_estimate', input);
      assert.match(report, /iris\.csv.*Mean +5\.843 ± 0\.068/s);
      assert.ok(Math.abs(JSON.parse(numbers).fits[0].estimates.mean.value - 876.5 / 150) < 1e-12);
    });

    it('give a refusal with ways on that can be merged into the request', async () => {
      const input = { model: 'gaussian', data: { file: 'iris.csv' } };
      const { reason } = JSON.parse((await invoke('stima_estimate', input))[0]);
      assert.equal(reason.code, 'which-column');
      const [report] = await invoke('stima_estimate', { ...input, columns: reason.fixes[0].columns });
      assert.match(report, /5\.843 ± 0\.068/);
    });

    it('refuse what is no request', async () => {
      for (const input of [{}, { model: 'gaussian', data: { file: 3 } }, { model: 'gaussian', colums: {} }])
        assert.equal(JSON.parse((await invoke('stima_estimate', input))[0]).status, 'refused');
    });
  });
}
