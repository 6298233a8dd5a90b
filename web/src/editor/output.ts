import { unlessCancelled } from "../engine/engine.ts";
import { byId, fill, onClick } from "../page/dom.ts";
import { counted, duration, number } from "../page/words.ts";
import { copy } from "./clipboard.ts";
import { appendText, createViewer, showText } from "./code/text.ts";
import type { Panel } from "./panels.ts";
import { newEngine } from "./protocol.ts";
import type { Session } from "./session.ts";

/** Drawing all that a program can print would keep the page from answering, so the rest is drawn on request. */
const FIRST_SHOWN = 20_000;

export class OutputPanel implements Panel {
  private readonly engine = newEngine();
  private readonly viewer = createViewer("output", "Output");
  /** The last run's output stays until this one has some, so that typing does not make it flicker. */
  private isStale = false;
  private printed = "";

  constructor(private readonly session: Session) {
    onClick("copy-output", () => copy("the output", Promise.resolve(this.printed)));
    onClick("show-output", () => {
      showText(this.viewer, this.printed);
      this.tellOfRest();
      this.viewer.focus();
    });
  }

  async start(): Promise<void> {
    this.isStale = true;
    const slow = setTimeout(() => this.conclude("Running…"), 300);
    await this.engine
      .call("run", this.session.run, { onPrint: (text) => this.print(text) })
      .then(
        ({ milliseconds, error }) => {
          this.print("");
          const printed = counted(this.printed.length, "character");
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
    if (this.isStale) this.printed = "";
    const shown = text.slice(0, Math.max(FIRST_SHOWN - this.printed.length, 0));
    if (this.isStale) showText(this.viewer, shown);
    else if (shown) appendText(this.viewer, shown);
    this.isStale = false;
    this.printed += text;
    this.tellOfRest();
  }

  private tellOfRest(): void {
    const [shown, all] = [this.viewer.state.doc.length, this.printed.length];
    byId("output-rest").hidden = shown === all;
    fill(byId("output-part"), `These are the first ${number(shown)} of ${number(all)} characters.`);
  }

  private conclude(status: string, error: string | null = null): void {
    this.print("");
    fill(byId("output-status"), status);
    fill(byId("output-error"), error);
  }
}
