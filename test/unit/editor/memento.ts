/** A key-value store that, like VS Code's, keeps only what survives JSON. */
export function mementoOf(values = {}) {
  return {
    keys: () => Object.keys(values),
    get: (key) => values[key],
    update: async (key, value) => void (values = JSON.parse(JSON.stringify({ ...values, [key]: value }))),
  };
}
