const ALLOWED = 3;
const WINDOW_MS = 3 * 60 * 1000;

/** Tells a passing fault, which a restart cures, from one that would restart the server for ever. */
export class Crashes {
  private times: number[] = [];

  /** Records a crash, and says whether to restart. */
  allowsRestart(now: number): boolean {
    this.times = [...this.times.filter((time) => now - time < WINDOW_MS), now];
    return this.times.length <= ALLOWED;
  }
}
