/** Keeps one server running for the window, and tells the rest of the extension how it is. */

import * as vscode from "vscode";
import { notify, openSetting, RESTART, SHOW_LOG } from "../notifications";
import type { Analysed, Requests } from "../protocol";
import { reasonOf } from "../wording";
import { Connection } from "./connection";
import { Crashes } from "./crashes";
import type { Setup } from "./setup";

export type State = "starting" | "installing" | "running" | "missing" | "failed";

export const STATE_DESCRIPTIONS: Record<Exclude<State, "running">, string> = {
  starting: "leadr is starting.",
  installing: "leadr is being installed.",
  missing: "leadr's server is not installed. Run “leadr: Install the Server”.",
  failed: "leadr's server has stopped. “leadr: Show Log” says why.",
};

export class Server {
  state: State = "starting";
  private readonly stateChanged = new vscode.EventEmitter<void>();
  private readonly analysed = new vscode.EventEmitter<Analysed>();
  readonly onDidChangeState = this.stateChanged.event;
  readonly onDidAnalyse = this.analysed.event;

  private connection: Connection | undefined;
  private crashes = new Crashes();
  // Starts and installs run one after another, so that there are never two servers.
  private queue = Promise.resolve();

  constructor(
    private readonly setup: Setup,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Rejects with a message that is fit for the writer. */
  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method][0],
  ): Promise<Requests[Method][1]> {
    if (this.state === "starting") await this.queue;
    if (this.state !== "running") throw new Error(STATE_DESCRIPTIONS[this.state]);
    if (!this.connection) throw new Error(STATE_DESCRIPTIONS.starting);
    return this.connection.client.sendRequest(method, params);
  }

  restart(): Promise<void> {
    this.crashes = new Crashes();
    // A program that never answers would otherwise hold up the queue for ever.
    if (this.state === "starting") void this.stop();
    return this.enqueue(() => this.start());
  }

  install(): Promise<void> {
    if (this.state === "installing") return this.queue;
    return this.enqueue(async () => {
      this.enter("installing");
      await this.stop();
      await this.setup.install();
      await this.start({ offerInstall: false });
    });
  }

  /** The server answers by asking for the settings of each folder. */
  async settingsChanged(): Promise<void> {
    await this.queue;
    if (this.state !== "running") return;
    await this.connection?.client
      .sendNotification("workspace/didChangeConfiguration", { settings: null })
      // Only a server that is going away fails to hear it, and the next one asks by itself.
      .catch(() => undefined);
  }

  async stop(): Promise<void> {
    const connection = this.connection;
    this.connection = undefined;
    await connection?.stop();
  }

  private async start({ offerInstall } = { offerInstall: true }): Promise<void> {
    this.enter("starting");
    await this.stop();
    const located = this.setup.locate();
    if (!located) {
      this.log.info("Found no server in the workspace, on PATH or in the extension's environment.");
      this.enter("missing");
      if (offerInstall) this.setup.offerInstall();
      return;
    }
    this.log.info(`Using the server from ${located.origin}: ${located.program}`);
    const connection = new Connection(located.program, this.setup.storage, this.log, (analysed) =>
      this.analysed.fire(analysed),
    );
    this.connection = connection;
    try {
      await connection.start();
    } catch (error) {
      if (this.connection !== connection) return;
      const advice = "Install that server again, or choose another with leadr.serverPath.";
      const message = `${located.program} did not start. ${advice} The cause: ${reasonOf(error)}`;
      throw new Error(message, { cause: error });
    }
    this.enter("running");
    void connection.ended.then((cause) => {
      if (this.connection === connection) this.crashed(cause);
    });
  }

  private crashed(cause: string): void {
    this.log.error(`The server stopped: ${cause}`);
    if (this.crashes.allowsRestart(Date.now())) {
      const message =
        "leadr's server stopped, and has been restarted. If it happens again, see the log.";
      notify("warning", message, SHOW_LOG);
      void this.enqueue(() => this.start());
    } else {
      this.enter("failed");
      const advice = "Close the file that it was reading, or see the log, then restart it.";
      notify(
        "error",
        `leadr's server keeps stopping. ${advice} The cause: ${cause}`,
        RESTART,
        SHOW_LOG,
      );
    }
  }

  private enqueue(task: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(task).catch((error: unknown) => {
      this.log.error(reasonOf(error));
      this.enter("failed");
      notify("error", reasonOf(error), openSetting("leadr.serverPath"), SHOW_LOG);
    });
    return this.queue;
  }

  private enter(state: State): void {
    this.state = state;
    this.stateChanged.fire();
  }
}
