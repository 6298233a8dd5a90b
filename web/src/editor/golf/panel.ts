// The steps to a shorter program, each of which can be applied.

import { isolateHistory, undo } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";

import type { Remark, Step, Task } from "../../generated/golf.ts";
import { badge, button, byId, element, fill, onClick, setAvailable } from "../../page/dom.ts";
import { counted, sentence } from "../../page/words.ts";
import { prose } from "../code/prose.ts";
import type { Panel } from "../panels.ts";
import type { Session } from "../session.ts";
import { Search } from "./search.ts";

const TRUSTS: Record<Step["trust"], { isGood: boolean | null; meaning: string }> = {
  always: { isGood: true, meaning: "It prints the same for every input" },
  generated: { isGood: null, meaning: "It agrees on the cases, and on inputs drawn from the regex" },
  cases: { isGood: false, meaning: "It passes the cases, and may be wrong on any other input" },
};

export class GolfPanel implements Panel {
  private readonly time = byId("golf-time", HTMLSelectElement);
  private search?: Search;
  /** By the step's program. A row stays as steps are added, so that its button keeps the focus. */
  private rows = new Map<string, { row: HTMLElement; apply: HTMLElement }>();

  constructor(
    private readonly session: Session,
    private readonly editor: EditorView,
  ) {
    const regex = byId("golf-regex", HTMLInputElement);
    regex.addEventListener("input", () => session.edit({ generate: regex.value }));
    session.onOpen(() => {
      regex.value = session.work.generate;
      this.drop();
    });
    this.time.addEventListener("change", () => session.runAgain());
    onClick("golf-apply", () => this.apply(this.search?.steps.at(-1)));
    onClick("golf-undo", () => undo(editor));
    byId("golf-panel").addEventListener("keydown", (event) => {
      const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
      if (isUndo && event.target !== regex) byId("golf-undo").click();
    });
  }

  private get task(): Task {
    const { program, dialect, extensions, cases, generate, runSeed } = this.session.work;
    const seed = Number(BigInt.asUintN(32, BigInt(runSeed)));
    return { program, dialect, extensions, cases, generate, seconds: Number(this.time.value), seed };
  }

  start(): Promise<void> {
    this.search ??= new Search(this.task, () => this.show());
    this.show();
    return this.search.finished;
  }

  /** The search goes on behind another tab, so that the user can look at what a step has done. */
  cancel(): void {
    if (this.search?.serves(this.task)) this.show();
    else this.drop();
  }

  showStopped(): void {
    this.search?.stop();
  }

  private drop(): void {
    this.search?.stop();
    this.search = undefined;
    this.show();
  }

  private apply(step: Step | undefined): void {
    if (!step) return;
    const changes = { from: 0, to: this.editor.state.doc.length, insert: step.program };
    this.editor.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  private show(): void {
    const { steps = [], settled = 0, ending } = this.search ?? {};
    const applied = this.search?.stepsTo(this.session.work.program) ?? 0;
    this.rows = new Map(steps.map((step) => [step.program, this.rows.get(step.program) ?? this.newRow(step)]));
    const list = byId("golf-steps");
    const rows = [...this.rows.values()];
    rows.forEach(({ row, apply }, index) => {
      if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
      fill(apply, index < applied ? "Applied" : "Apply");
      setAvailable(apply, index >= applied && index < settled);
      apply.title = index < settled ? "Apply the steps up to this one" : "This step is still being checked";
    });
    while (list.children.length > rows.length) list.lastElementChild?.remove();
    setAvailable(byId("golf-apply"), applied < steps.length && settled === steps.length);
    setAvailable(byId("golf-undo"), applied > 0);
    fill(byId("golf-status"), this.status());
    fill(byId("golf-error"), typeof ending === "object" && "error" in ending && sentence(ending.error));
    const remark = ({ text, isWarning }: Remark): HTMLElement =>
      element("p", { class: isWarning ? "problem" : "muted" }, ...prose(sentence(text)));
    fill(byId("golf-remarks"), ...this.remarks().map(remark));
  }

  private status(): string {
    const { steps = [], ending } = this.search ?? {};
    const last = steps.at(-1);
    const soFar = last ? `${counted(last.bytes, "byte")} so far` : "nothing shorter so far";
    if (!ending) return `Searching: ${soFar}.`;
    if (ending === "stopped") return `Stopped before the last check, with ${soFar}.`;
    return "outcome" in ending ? sentence(ending.outcome.summary) : "The program cannot be golfed.";
  }

  private remarks(): Remark[] {
    if (!this.search) return [];
    const { ending, task } = this.search;
    const { header, footer } = this.session.work;
    const notes = [
      (header || footer) && "the program is golfed without its header and footer, which may have to change with it",
      task.program.match(/^#!.*\n## /s) && "a step leaves out the script's comments",
    ].flatMap((text) => (text ? { text, isWarning: false } : []));
    return [...(typeof ending === "object" && "outcome" in ending ? ending.outcome.remarks : []), ...notes];
  }

  private newRow(step: Step): { row: HTMLElement; apply: HTMLElement } {
    const { isGood, meaning } = TRUSTS[step.trust];
    const trust = Object.assign(badge(isGood, step.trust), { title: meaning });
    const apply = button("Apply", () => {
      if (apply.ariaDisabled !== "true") this.apply(step);
    });
    const lines = (texts: string[], sign: string, style: string): HTMLElement[] =>
      texts.map((text) => element("div", { class: style }, element("span", {}, sign), element("samp", {}, text)));
    const row = element(
      "li",
      { class: "case" },
      element("div", { class: "case-heading" }, element("strong", {}, counted(step.saved, "byte")), trust, apply),
      element("p", {}, ...prose(step.reason)),
      element("div", { class: "report" }, ...lines(step.old, "−", "printed"), ...lines(step.new, "+", "expected")),
    );
    return { row, apply };
  }
}
