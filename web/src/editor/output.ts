import { unlessCancelled } from "../engine/engine.ts";
import { byId, fill, onClick } from "../page/dom.ts";
import { counted, duration } from "../page/words.ts";
import { copy } from "./clipboard.ts";
import { appendText, createViewer, showText } from "./code/text.ts";
import type { Panel } from "./panels.ts";
import { newEngine } from "./protocol.ts";
import type { Session } from "./session.ts";

export class OutputPanel implements Panel {
  private readonly engine = newEngine();
  private readonly viewer = createViewer("output", "Output");
  /** The last run's output stays until this one has some, so that typing does not make it flicker. */
  private isStale = false;

  constructor(private readonly session: Session) {
    onClick("copy-output", () => copy("the output", Promise.resolve(this.viewer.state.doc.toString())));
  }

  async start(): Promise<void> {
    this.isStale = true;
    const slow = setTimeout(() => this.conclude("Running…"), 300);
    await this.engine
      .call("run", this.session.run, { onPrint: (text) => this.print(text) })
      .then(
        ({ milliseconds, error }) => {
          this.print("");
          const printed = counted(this.viewer.state.doc.length, "character");
          this.conclude(`${error ? "Failed after" : "Finished in"} ${duration(milliseconds)}, ${printed}`, error);
        },
        unlessCancelled((message) => this.conclude("Failed", `error: ${message}`)),
      )
      .finally(() => clearTimeout(slow));
  }

  cancel(): void {
    this.engine.cancel();
  }

  showStopped(): void {
    this.conclude("Stopped");
  }

  private print(text: string): void {
    if (this.isStale) showText(this.viewer, text);
    else if (text) appendText(this.viewer, text);
    this.isStale = false;
  }

  private conclude(status: string, error: string | null = null): void {
    this.print("");
    fill(byId("output-status"), status);
    fill(byId("output-error"), error);
  }
}
