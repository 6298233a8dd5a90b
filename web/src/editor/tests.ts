import { lineNumbers, placeholder } from "@codemirror/view";

import { unlessCancelled } from "../engine/engine.ts";
import { byId, element, fill, onClick } from "../page/dom.ts";
import { createEditor } from "./code/text.ts";
import type { Panel } from "./panels.ts";
import { type CaseResult, newEngine, type Run } from "./protocol.ts";
import type { Session } from "./session.ts";

const SAMPLE = '[[case]]\nname = "sum"\ninput = "20 and 22"\noutput = "42"';

export class TestsPanel implements Panel {
  private readonly engine = newEngine();

  constructor(private readonly session: Session) {
    const editor = createEditor(session, "cases", "Test cases", lineNumbers(), placeholder(SAMPLE));
    onClick("add-case", () => {
      const { cases } = session.work;
      this.engine.call("addCase", { run: this.run, cases }).then(
        (insert) => editor.dispatch({ changes: { from: 0, to: cases.length, insert } }),
        unlessCancelled((message) => this.conclude("No case was added", message)),
      );
    });
  }

  /** As in `retina test`, random stages do the same each time. */
  private get run(): Run {
    return { ...this.session.run, seed: this.session.work.seed.trim() || "0" };
  }

  async start(): Promise<void> {
    const { cases } = this.session.work;
    fill(byId("case-results"));
    this.conclude(cases.trim() ? "Running…" : "No cases yet");
    if (!cases.trim()) return;
    const tally = { passed: 0, failed: 0 };
    const onNotice = (result: CaseResult): void => {
      tally[result.passed ? "passed" : "failed"]++;
      byId("case-results").append(resultItem(result));
    };
    await this.engine.call("test", { run: this.run, cases }, { onNotice }).then(
      () => this.conclude(`${tally.passed} passed, ${tally.failed} failed`),
      unlessCancelled((message) => this.conclude("The cases cannot run", message)),
    );
  }

  cancel(): void {
    this.engine.cancel();
  }

  showStopped(): void {
    this.conclude("Stopped");
  }

  private conclude(status: string, error: string | null = null): void {
    fill(byId("tests-status"), status);
    fill(byId("tests-error"), error);
  }
}

function resultItem({ name, passed, report }: CaseResult): HTMLElement {
  const styles: Record<string, string> = { "-": "removed", "+": "added" };
  const lines = report.split(/^/m).map((line) => element("span", { class: styles[line.charAt(0)] }, line));
  return element(
    "li",
    {},
    element("span", { class: `badge ${passed ? "good" : "bad"}` }, passed ? "passed" : "failed"),
    " ",
    name,
    report !== "" && element("pre", {}, ...lines),
  );
}
