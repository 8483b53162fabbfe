import { DECLARATIONS } from '../engine/engine';
import { anyRequestSchema } from '../protocol/json-schema';
import type { ToolName } from './names';

const REQUEST = anyRequestSchema(DECLARATIONS);
const { model, data } = REQUEST.properties ?? {};
const PATHS = "A relative path starts from the workspace's first folder.";

/** What package.json says of the language-model tools. Each model's own schema is given on request, to keep this short. */
export const TOOLS: ({ name: ToolName } & Record<string, unknown>)[] = [
  {
    name: 'stima_describe',
    displayName: 'List Columns and Models (Stima)',
    toolReferenceName: 'stimaDescribe',
    canBeReferencedInPrompt: true,
    userDescription: "Lists a data file's columns, and what Stima can fit to them",
    modelDescription: `Lists the tables and columns of a data file (CSV, TSV, .xlsx, log) and the statistical models that suit them. With "model", gives the JSON Schema of that model's "columns" and "options". Call it before stima_estimate. It takes "format" as that does. ${PATHS}`,
    inputSchema: { type: 'object', properties: { model, data, format: { type: 'object' } } },
  },
  {
    name: 'stima_estimate',
    displayName: 'Run an Analysis (Stima)',
    toolReferenceName: 'stimaEstimate',
    canBeReferencedInPrompt: true,
    userDescription: 'Fits a model to data, and gives the estimates with their errors',
    modelDescription: `Computes means, percentiles, curve and distribution fits, comparisons of benchmark runs, posteriors and propagated errors, with their uncertainties. Use it instead of working out statistics yourself, and pass its warnings on to the user. A refusal gives its reason, and may give "fixes": parts to merge into the request. ${PATHS}`,
    inputSchema: REQUEST,
  },
];
