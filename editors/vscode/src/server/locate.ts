/** Where the server and Python are looked for, and in which order. */

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

/** What the search depends on, as plain data. */
export interface Surroundings {
  folders: string[];
  trusted: boolean;
  /** The value of PATH. */
  searchPath: string;
}

export interface Located {
  program: string;
  /** Completes "Using the server from ...". */
  origin: string;
}

/** A problem with the set-up, whose message says what to do. */
export class SetupError extends Error {}

const SERVER = "leadr-lsp";
const WINDOWS = process.platform === "win32";

/** The setting, else the workspace's environment, else PATH, else the extension's environment. */
export function locateServer(
  setting: string,
  ownEnvironment: string | undefined,
  around: Surroundings,
): Located | undefined {
  if (setting) {
    return { program: configured("leadr.serverPath", setting, around), origin: "leadr.serverPath" };
  }
  const from = (origin: string, programs: string[]) =>
    programs.map((program) => ({ program, origin }));
  const environments = around.folders.flatMap((folder) =>
    [".venv", "venv"].map((name) => inEnvironment(path.join(folder, name), SERVER)),
  );
  return [
    ...from("the workspace's environment", around.trusted ? environments : []),
    ...from("PATH", onPath(SERVER, around)),
    ...from(
      "the extension's own environment",
      ownEnvironment ? [inEnvironment(ownEnvironment, SERVER)] : [],
    ),
  ].find(({ program }) => isExecutable(program));
}

/** The programs that may be a recent Python, most likely first. */
export function pythonCandidates(setting: string, around: Surroundings): string[] {
  if (setting) return [configured("leadr.pythonPath", setting, around)];
  const names = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
  return names.flatMap((name) => onPath(name, around));
}

export function inEnvironment(environment: string, name: string): string {
  return path.join(environment, WINDOWS ? "Scripts" : "bin", fileName(name));
}

/** A setting that names no program is an error: running another in its place would hide the slip. */
function configured(name: string, setting: string, around: Surroundings): string {
  const root = around.folders[0] ?? homedir();
  const expanded = setting
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .replace(/^~(?=[\\/])/, homedir)
    .replace("${workspaceFolder}", () => root);
  const isBareName = expanded === path.basename(expanded);
  const program = isBareName ? onPath(expanded, around)[0] : path.resolve(root, expanded);
  if (!program || !isExecutable(program)) {
    throw new SetupError(`${name} is "${setting}", which is not a program. Correct or clear it.`);
  }
  if (!mayRun(program, around)) {
    throw new SetupError(`${name} points into this workspace. Trust the workspace to run it.`);
  }
  return program;
}

function onPath(name: string, around: Surroundings): string[] {
  return around.searchPath
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, fileName(name)))
    .filter((program) => isExecutable(program) && mayRun(program, around));
}

function mayRun(program: string, around: Surroundings): boolean {
  const contains = (folder: string) => {
    const relative = path.relative(folder, program);
    return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
  };
  return around.trusted || !around.folders.some(contains);
}

function fileName(name: string): string {
  return WINDOWS && !path.extname(name).startsWith(".exe") ? `${name}.exe` : name;
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
