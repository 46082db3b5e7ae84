/** The extension's own Python environment, into which it installs the wheel that it carries. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { reasonOf } from "../wording";
import { inEnvironment, SetupError } from "./locate";

export interface Job {
  signal: AbortSignal;
  log(line: string): void;
  report(step: string): void;
}

// Debian ships `venv` without `ensurepip`, and cannot make an environment then.
const PROBE = "import ensurepip, sys; assert sys.version_info >= (3, 11), sys.version";

export class Environment {
  readonly folder: string;

  constructor(
    private readonly storage: string,
    private readonly wheel: string,
  ) {
    this.folder = path.join(storage, "environment");
  }

  /** False after an interrupted install, and after an update that brought another wheel. */
  get isCurrent(): boolean {
    return existsSync(this.stamp);
  }

  async install(pythons: string[], job: Job): Promise<void> {
    mkdirSync(this.storage, { recursive: true });
    job.report("Looking for Python");
    const python = await this.firstSuitable(pythons, job);
    job.report("Making an environment");
    await this.run(python, ["-m", "venv", "--clear", this.folder], job);
    // Most of the dependencies' modules are never imported, so compiling them all wastes time.
    const install = ["-m", "pip", "install", "--no-input", "--no-compile", "--only-binary=:all:"];
    // Always by path: the name "leadr" on a package index is not ours.
    await this.run(inEnvironment(this.folder, "python"), [...install, this.wheel], job);
    writeFileSync(this.stamp, "");
  }

  private get stamp(): string {
    const identity = `${path.basename(this.wheel)}-${statSync(this.wheel).size}`;
    return path.join(this.folder, `${identity}.installed`);
  }

  private async firstSuitable(pythons: string[], job: Job): Promise<string> {
    for (const python of pythons) {
      try {
        await this.run(python, ["-c", PROBE], job);
        return python;
      } catch (error) {
        job.signal.throwIfAborted();
        job.log(`Passing over ${python}: ${reasonOf(error)}`);
      }
    }
    throw new SetupError(
      "leadr needs Python 3.11 or newer, and found none that can make an environment. Install " +
        "it (on Debian and Ubuntu, with python3-venv) or set leadr.pythonPath, then try again.",
    );
  }

  /** Isolated and outside the workspace, so that no file of the workspace can be imported. */
  private async run(python: string, args: string[], job: Job): Promise<void> {
    job.log(`${python} ${args.join(" ")}`);
    const options = { cwd: this.storage, signal: job.signal, windowsHide: true };
    const child = spawn(python, ["-I", ...args], options);
    const complaints: string[] = [];
    createInterface(child.stdout).on("line", (line) => {
      job.log(line);
      const step = pipStep(line);
      if (step) job.report(step);
    });
    createInterface(child.stderr).on("line", (line) => {
      job.log(line);
      if (line.trim()) complaints.push(line.trim());
    });
    const [status] = (await once(child, "close")) as [number | null];
    if (status === 0) return;
    const reason = complaints.findLast((line) => line.startsWith("ERROR")) ?? complaints.at(-1);
    throw new Error(reason?.replace(/^ERROR: /, "") ?? "Python ended without saying why");
  }
}

export function pipStep(line: string): string | undefined {
  const collecting = /^Collecting ([\w.-]+)/.exec(line)?.[1];
  if (collecting) return `Fetching ${collecting}`;
  return line.startsWith("Installing collected") ? "Unpacking" : undefined;
}
