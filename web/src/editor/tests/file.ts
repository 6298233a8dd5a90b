// The case file, as TOML in its editor and as a list of cases. Only the module reads and changes TOML.

import { type EditorView, lineNumbers, placeholder } from "@codemirror/view";

import { messageOf } from "../../engine/engine.ts";
import type { Case, CaseEdit } from "../../generated/editor.ts";
import { byId } from "../../page/dom.ts";
import { createEditor } from "../code/editing.ts";
import { newEngine } from "../protocol.ts";
import type { Session } from "../session.ts";

const SAMPLE = '[[case]]\nname = "sum"\ninput = "20 and 22"\noutput = "42"';

export class CaseFile {
  private readonly engine = newEngine();
  private readonly editor: EditorView;
  /** Each edit applies to the text that the one before has made, so they wait in line. */
  private latest = Promise.resolve();
  private openings = 0;

  /** `show` gets the cases once they hold every edit so far, or else what is wrong with the text. */
  constructor(
    private readonly session: Session,
    private readonly show: (cases: Case[], problem?: string) => void,
  ) {
    this.editor = createEditor(session, "cases", "Test cases", lineNumbers(), placeholder(SAMPLE));
    session.onOpen(() => this.openings++);
  }

  /** Resolves when it is in the text. Without an edit, the cases are only read. */
  apply(edit: CaseEdit | null): Promise<void> {
    const { openings } = this;
    const own: Promise<void> = this.latest.then(async () => {
      const before = this.session.work.cases;
      const isCurrent = (): boolean => openings === this.openings && before === this.session.work.cases;
      try {
        const { text, cases } = await this.engine.call("cases", { text: before, edit });
        if (!isCurrent()) return;
        if (edit) this.replace(text);
        if (own === this.latest) this.show(cases);
      } catch (error) {
        if (isCurrent()) this.show([], messageOf(error));
      }
    });
    return (this.latest = own);
  }

  replace(text: string): void {
    this.editor.dispatch({ changes: { from: 0, to: this.editor.state.doc.length, insert: text } });
  }

  goToLine(line: number): void {
    const { doc } = this.editor.state;
    byId("cases-section", HTMLDetailsElement).open = true;
    this.editor.focus();
    this.editor.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).from }, scrollIntoView: true });
  }
}
