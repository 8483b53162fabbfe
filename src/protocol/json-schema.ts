import { toJsonSchema, type JsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import type { Declaration } from './declaration';
import { requestSchema, SHARED_PARTS } from './schema';

/** JSON Schema has no word for these checks, which the engine makes when it runs. */
const UNTRANSLATED = ['check', 'finite'];

/** A `v.custom` says in its metadata what `each` of its entries is, or what schema it is `like`. */
function jsonSchemaOf(schema: v.GenericSchema): JsonSchema {
  const converted = toJsonSchema(schema, {
    ignoreActions: UNTRANSLATED,
    overrideSchema: ({ valibotSchema }) => (valibotSchema.type === 'custom' ? {} : undefined),
    overrideAction({ valibotAction }) {
      const { each, like } = (valibotAction as { metadata?: Record<string, v.GenericSchema> }).metadata ?? {};
      return like ? jsonSchemaOf(like) : each && { type: 'object', additionalProperties: jsonSchemaOf(each) };
    },
  });
  return { ...converted, $schema: undefined };
}

/** What only this model says of a request: its roles and its options. */
export function modelSchema(model: Declaration): JsonSchema {
  const { columns, options } = jsonSchemaOf(requestSchema(model)).properties ?? {};
  return { properties: { columns, options } };
}

/** A request for any model, with its columns and options left open. */
export function anyRequestSchema(models: Declaration[]): JsonSchema {
  const parts = Object.entries(SHARED_PARTS).map(([name, schema]) => [name, jsonSchemaOf(schema)] as const);
  return {
    type: 'object',
    properties: {
      model: { type: 'string', enum: models.map(({ id }) => id) },
      columns: { type: 'object', description: 'By role: a name, a position from 1, or a formula of columns.' },
      options: { type: 'object', description: "The model's options." },
      ...Object.fromEntries(parts),
    },
    required: ['model'],
    additionalProperties: false,
  };
}

/** For `NAME.stima.json`. `enumDescriptions`, `defaultSnippets` and the two `allow…` are VS Code's own keywords. */
export function savedSchema(models: Declaration[], version: number): object {
  const request = anyRequestSchema(models);
  const model = { ...(request.properties?.model as object), enumDescriptions: models.map((each) => each.description) };
  const analysis = {
    ...request,
    properties: { ...request.properties, model },
    allOf: models.map((each) => ({
      if: { properties: { model: { const: each.id } }, required: ['model'] },
      then: modelSchema(each),
    })),
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Saved analyses of Stima',
    allowComments: true,
    allowTrailingCommas: true,
    type: 'object',
    properties: {
      $schema: { type: 'string' },
      version: { const: version, description: 'The version of this format.' },
      analyses: {
        type: 'object',
        description: 'Names with a request each. Paths are relative to this file.',
        additionalProperties: analysis,
        defaultSnippets: [
          { label: 'New analysis', body: { '${1:name}': { model: '${2:gaussian}', data: { file: '${3:data.csv}' } } } },
        ],
      },
    },
    required: ['version', 'analyses'],
    additionalProperties: false,
  };
}
