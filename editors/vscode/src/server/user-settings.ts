/** The settings to send to the server. */

type Table = Record<string, unknown>;

/** The part of `WorkspaceConfiguration.inspect`'s answer that a person wrote. */
export interface Layers {
  globalValue?: unknown;
  workspaceValue?: unknown;
  workspaceFolderValue?: unknown;
}

const EXTENSION_ONLY = ["serverPath", "pythonPath", "trace"];

/** Only what the user has set: the manifest's defaults would override the project's .leadr.toml. */
export function userSettings(layers: Layers | undefined): Table {
  const merged = [layers?.globalValue, layers?.workspaceValue, layers?.workspaceFolderValue]
    .filter(isTable)
    .reduce(overlay, {});
  return Object.fromEntries(
    Object.entries(merged).filter(([key]) => !EXTENSION_ONLY.includes(key)),
  );
}

function overlay(under: Table, over: Table): Table {
  const entries = Object.entries(over).map(([key, value]): [string, unknown] => {
    const below = under[key];
    return [key, isTable(below) && isTable(value) ? overlay(below, value) : value];
  });
  return { ...under, ...Object.fromEntries(entries) };
}

function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
