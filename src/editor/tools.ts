import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { checkRequest } from '../engine/request';
import { DECLARATIONS, suits } from '../engine/engine';
import { modelSchema } from '../protocol/json-schema';
import type { Control, Request } from '../protocol/request';
import { isRefusal, refuse, type Refusal } from '../protocol/result';
import type { Source } from '../protocol/session';
import { FORMATS } from '../report/formats';
import { escapeMarkdown } from '../report/markdown';
import { filesOf } from '../saved/run';
import type { ToolName } from './names';
import { modelOf } from './request';
import { sourceOf } from './saved/convert';
import type { Services } from './services';
import { inputOf } from './sources/data';
import { labelOf, urisOf } from './sources/source';
import { isInside, workspaceRoots } from './workspace';

// What a chat agent can do with Stima. Its input is as untrusted as any text, and VS Code does not check it.

/** An answer goes into the agent's context, so it is cut at this length. */
const MOST_CHARACTERS = 20_000;
const MOST_COLUMNS = 100;

/** VS Code asks the user before it invokes a tool that would read outside the workspace. */
export async function prepareTool(input: object): Promise<vscode.PreparedToolInvocation> {
  const request = requestIn(input);
  const uris = isRefusal(request) ? [] : urisOf(located(request).source).map((uri) => vscode.Uri.parse(uri));
  const inside = await Promise.all(uris.map((uri) => isInside(uri, workspaceRoots())));
  const outside = uris.filter((_, i) => !inside[i]).map(({ fsPath }) => `- ${escapeMarkdown(fsPath)}`);
  const message = new vscode.MarkdownString(
    `These files lie outside the workspace, or behind a link that leaves it:\n\n${outside.join('\n')}`,
  );
  return {
    invocationMessage: 'Running Stima',
    confirmationMessages: outside.length > 0 ? { title: 'Read outside the workspace?', message } : undefined,
  };
}

export async function invokeTool(
  services: Services,
  name: ToolName,
  input: object,
  token: vscode.CancellationToken,
): Promise<vscode.LanguageModelToolResult> {
  const stop = new AbortController();
  const listener = token.onCancellationRequested(() => stop.abort(new vscode.CancellationError()));
  const [request, hasModel] = [requestIn(input), 'model' in input];
  const run = async (): Promise<string[] | Refusal> => {
    if (isRefusal(request)) return request;
    if (name === 'stima_describe') return describe(services, request, hasModel, stop);
    return hasModel ? estimate(services, request, stop) : refuse('bad-request', 'A request needs a "model".');
  };
  const answer = await run().finally(() => void listener.dispose());
  const parts = (isRefusal(answer) ? [JSON.stringify(answer)] : answer).map((text) =>
    text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}\n… (cut short)` : text,
  );
  return new vscode.LanguageModelToolResult(parts.map((text) => new vscode.LanguageModelTextPart(text)));
}

/** The columns of the data, the models, and the roles and options of the one that is named. */
async function describe(
  { engine }: Services,
  request: Request,
  hasModel: boolean,
  control: Control,
): Promise<string[] | Refusal> {
  const input = request.data && (await withData(request));
  if (isRefusal(input)) return input;
  const rows = input?.data && !('summary' in input.data) ? input.data : undefined;
  const found = rows ? await engine.reader.open(rows, input?.format ?? {}, control) : [];
  if (isRefusal(found)) return found;
  const tables = found.map(({ part, columns }) => ({
    format: part?.format,
    columns: columns
      .slice(0, MOST_COLUMNS)
      .map(({ name, numeric, holds, unit }) => ({ name, holds: holds ?? (numeric ? 'number' : 'text'), unit })),
    suitedModels: DECLARATIONS.map(({ id }) => id).filter((id) => suits(id, columns)),
  }));
  const models = Object.fromEntries(DECLARATIONS.map(({ id, description }) => [id, description]));
  const about = hasModel ? { schema: modelSchema(modelOf(request)) } : { models };
  return [JSON.stringify({ ...about, tables })];
}

/** The report that a person would read, then the estimates unrounded. */
async function estimate({ engine }: Services, given: Request, control: Control): Promise<string[] | Refusal> {
  const request = await withData(given);
  const result = isRefusal(request) ? request : await engine.estimate(request, control);
  if (isRefusal(result)) return result;
  const [model, source] = [modelOf(result), labelOf(located(given).source)];
  const fits = result.fits.map(({ group, each, family, estimates }) => ({ group, each, family, estimates }));
  const report = FORMATS.text.write({
    model,
    result,
    source: filesOf(given).length > 0 ? source : undefined,
    advise: (fix) => JSON.stringify(fix),
  });
  return [report, JSON.stringify({ fits })];
}

/** Describing data needs no model, so any stands in for one that is left out. */
function requestIn(input: object): Request | Refusal {
  const request = { model: DECLARATIONS[0].id, ...input } as Request;
  const model = checkRequest(request);
  return isRefusal(model) ? model : request;
}

/** Relative paths start from the workspace's first folder. */
function located(request: Request): { source: Source; format: NonNullable<Request['format']> } {
  return sourceOf(request, workspaceRoots().at(0) ?? vscode.Uri.file(homedir()));
}

async function withData(request: Request): Promise<Request | Refusal> {
  if (filesOf(request).length === 0) return request;
  const { source, format } = located(request);
  const input = await inputOf(source, format);
  return isRefusal(input) ? input : { ...request, ...input };
}
