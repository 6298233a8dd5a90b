// The header, the program and the footer, with all that the analysis says of them.

import type { EditorView } from "@codemirror/view";

import { unlessCancelled } from "../engine/engine.ts";
import type { Analysis, Description, Finding, LineRole, Part } from "../generated/editor.ts";
import { button, byId, debounce, element, fill, onClick } from "../page/dom.ts";
import { capitalised, counted } from "../page/words.ts";
import { singleClickButton } from "./buttons.ts";
import { createEditor, type } from "./code/editing.ts";
import { PartEditor } from "./code/part.ts";
import { descriptionElement, prose } from "./code/prose.ts";
import { showNotice } from "./notice.ts";
import { newEngine } from "./protocol.ts";
import { RUN_KEYS, type Session, SOURCE_KEYS } from "./session.ts";

const MOST_LISTED_FINDINGS = 20;

export class SourcePane {
  readonly program: EditorView;
  private readonly analyser = newEngine();
  private readonly describeAtCursor = this.describer();
  private readonly parts: PartEditor[];
  private roles: LineRole[] = [];
  private stepLine?: number;
  /** Present while the last analysis has failed. */
  private withdrawFailure?: () => void;

  constructor(
    private readonly session: Session,
    onAnalysis: (analysis: Analysis) => void,
  ) {
    const explainSoon = debounce(150, () => void this.explainCursor());
    const listeners = { describe: this.describer(), onCursor: explainSoon };
    const editorOf = (part: Part): PartEditor => new PartEditor(session, part, listeners);
    const [header, program, footer] = [editorOf("header"), editorOf("program"), editorOf("footer")];
    this.parts = [header, program, footer];
    this.program = program.view;
    this.offerCharacters();

    const analyseSoon = debounce(30, () => {
      this.analyser.call("analyse", session.source).then(
        (analysis) => {
          this.withdrawFailure?.();
          this.withdrawFailure = undefined;
          this.show(analysis);
          onAnalysis(analysis);
          explainSoon();
        },
        unlessCancelled((message) => {
          this.withdrawFailure = showNotice(`${capitalised(message)}.`, { "Try again": () => session.runAgain() });
        }),
      );
    });
    // Whatever makes the panels load the interpreter again does so for the analysis too.
    session.onChange([...RUN_KEYS, "view"], () => {
      if (this.withdrawFailure) analyseSoon();
    });
    session.onChange(SOURCE_KEYS, () => {
      this.analyser.cancel();
      for (const part of this.parts) part.forgetPlace();
      analyseSoon();
    });
    session.onOpen(() => fill(byId("explanation")));
    for (const part of ["header", "footer"] as const) {
      session.onOpen(() => (byId(`${part}-section`, HTMLDetailsElement).open = session.work[part] !== ""));
      session.onChange([part], () => {
        fill(byId(`${part}-preview`), session.work[part].slice(0, 100).replaceAll("\n", "↵"));
      });
    }
  }

  /** Marks the lines of the stage that starts on this one. */
  markStep(line: number | undefined): void {
    this.stepLine = line;
    const stage = line === undefined ? null : (this.roles[line - 1]?.stage ?? null);
    const lines = this.roles.flatMap((role, index) => (stage !== null && role.stage === stage ? index + 1 : []));
    for (const part of this.parts) part.markLines(lines);
  }

  /** The buttons type into the editor that last had the focus, or if that is folded away into the program. */
  private offerCharacters(): void {
    const views = [...this.parts.map(({ view }) => view), createEditor(this.session, "input", "Input")];
    let focused = this.program;
    for (const view of views) view.contentDOM.addEventListener("focus", () => (focused = view));
    for (const [id, character] of Object.entries({ pilcrow: "¶", tab: "\t" })) {
      onClick(id, () => {
        if (focused.dom.closest("details:not([open])")) focused = this.program;
        type(focused, character);
        focused.focus();
      });
    }
  }

  private show(analysis: Analysis): void {
    const { bytes, notes, findings, lines } = analysis;
    for (const part of this.parts) part.annotate(analysis);
    this.roles = lines;
    this.markStep(this.stepLine);
    fill(byId("bytes"), counted(bytes, "byte"));
    fill(byId("notes"), notes.map((note) => `${capitalised(note)}.`).join(" "));
    const unlisted = findings.length - MOST_LISTED_FINDINGS;
    fill(
      byId("findings"),
      ...findings.slice(0, MOST_LISTED_FINDINGS).map((finding) => this.findingItem(finding)),
      unlisted > 0 && element("li", {}, `and ${unlisted} more`),
    );
  }

  private findingItem({ range, line, isError, message, notes, fix }: Finding): HTMLElement {
    const fixer = fix && this.parts.find((part) => part.holds(fix.range));
    const goThere = (): void => this.parts.find((part) => part.holds(range))?.select(range);
    return element(
      "li",
      { class: isError ? "error" : "warning" },
      element(
        "p",
        {},
        button(`${isError ? "Error" : "Warning"}, line ${line}`, goThere, { class: "link" }),
        " ",
        ...prose(message),
      ),
      ...notes.map((note) => element("p", { class: "muted" }, ...prose(note))),
      fixer && singleClickButton(prose(`Fix: ${fix.title}`), () => fixer.replace(fix.range, fix.replacement)),
    );
  }

  /** Each describer has its own worker, so that the pointer and the cursor do not cancel each other's calls. */
  private describer(): (offset: number) => Promise<Description | null> {
    const engine = newEngine();
    // A failure here is one of the analysis too, which reports it.
    return (offset) => engine.call("describe", { source: this.session.source, offset }).catch(() => null);
  }

  /** What hovering shows, for those without a pointer. */
  private async explainCursor(): Promise<void> {
    const offset = this.parts.find(({ view }) => view.hasFocus)?.cursor;
    if (offset === undefined) return;
    byId("explanation").classList.add("used");
    const description = await this.describeAtCursor(offset);
    fill(byId("explanation"), description && descriptionElement(description));
  }
}
