// One case, with its verdict.

import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

import type { Case, DiffLine, Verdict } from "../../generated/editor.ts";
import { button, element, fill } from "../../page/dom.ts";
import { singleClickButton } from "../buttons.ts";
import { editing } from "../code/editing.ts";

export interface RowActions {
  edit: (row: CaseRow, field: "input" | "output", text: string) => void;
  remove: (row: CaseRow) => void;
  goToLine: (line: number) => void;
}

const SIDES: Record<DiffLine["side"], string> = { expected: "expected", printed: "printed", both: "" };

/** Unlike a textarea, this keeps a CR and shows the blanks. */
class Field {
  readonly element: HTMLElement;
  readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(caption: string, label: string, onEdit: (text: string) => void) {
    const parent = element("div", { class: "text" });
    this.extensions = editing(label, onEdit);
    this.view = new EditorView({ parent, extensions: this.extensions });
    this.element = element("div", {}, element("span", { class: "muted" }, caption), parent);
  }

  show(doc: string): void {
    if (doc !== this.view.state.doc.toString().toWellFormed())
      this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }
}

export class CaseRow {
  readonly element: HTMLElement;
  private readonly input: Field;
  private readonly output: Field;
  private readonly badge = element("span", { class: "badge" });
  private readonly label = element("strong");
  private readonly lineButton: HTMLElement;
  private readonly truthiness = element("p", { class: "muted" });
  private readonly report = element("div", { class: "report" });
  private line = 1;

  constructor(actions: RowActions) {
    this.input = new Field("Input", "Case input", (text) => actions.edit(this, "input", text));
    this.output = new Field("Expected output", "Expected output", (text) => actions.edit(this, "output", text));
    this.lineButton = button("", () => actions.goToLine(this.line), { class: "link", title: "Show it in the TOML" });
    const remove = singleClickButton("Remove", () => actions.remove(this));
    this.element = element(
      "li",
      { class: "case" },
      element("div", { class: "case-heading" }, this.badge, " ", this.label, " ", this.lineButton, remove),
      element("div", { class: "case-fields" }, this.input.element, this.output.element, this.truthiness),
      this.report,
    );
  }

  show({ label, line, input, output, truthy }: Case): void {
    this.line = line;
    this.element.ariaLabel = label;
    fill(this.label, label);
    fill(this.lineButton, `line ${line}`);
    this.input.show(input);
    this.output.show(output ?? "");
    this.output.element.hidden = truthy !== null;
    this.truthiness.hidden = truthy === null;
    fill(this.truthiness, `Expected: ${truthy ? "any positive number" : "0"}`);
  }

  /** The last verdict stays, dimmed, until the next one, so that typing does not move the rows. */
  awaitVerdict(): void {
    this.badge.ariaBusy = this.report.ariaBusy = "true";
  }

  showVerdict(verdict: Verdict | undefined): void {
    this.badge.ariaBusy = this.report.ariaBusy = "false";
    const [style, word] = verdict ? (verdict.passed ? ["good", "passed"] : ["bad", "failed"]) : ["", "not run"];
    this.badge.className = `badge ${style}`;
    fill(this.badge, word);
    const lines = verdict?.difference.map(({ side, text }) =>
      element("div", { class: side }, element("span", {}, SIDES[side]), element("samp", {}, text)),
    );
    fill(this.report, verdict?.problem && element("pre", { class: "problem" }, verdict.problem), ...(lines ?? []));
  }

  focus(): void {
    this.input.view.focus();
    this.element.scrollIntoView({ block: "nearest" });
  }

  destroy(): void {
    for (const { view } of [this.input, this.output]) view.destroy();
    this.element.remove();
  }
}
