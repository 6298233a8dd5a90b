// The editor of the header, the program or the footer.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { StateEffect } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightWhitespace,
  hoverTooltip,
  keymap,
  type Tooltip,
} from "@codemirror/view";

import type { Analysis, Description, Finding, Part, Place } from "../../generated/editor.ts";
import { element } from "../../page/dom.ts";
import { capitalised } from "../../page/words.ts";
import type { Range } from "../protocol.ts";
import type { Session } from "../session.ts";
import { createEditor, type } from "./editing.ts";
import { descriptionElement, prose } from "./prose.ts";
import { roleGutter, roleMarkers, setRoles } from "./roles.ts";
import { marksField, reveal, setMarks } from "./text.ts";

/** Offsets are in the whole source. */
export interface PartListeners {
  describe: (offset: number) => Promise<Description | null>;
  onCursor: (part: PartEditor) => void;
}

const setStepLines = StateEffect.define<DecorationSet>();
const stepLine = Decoration.line({ class: "cm-step-line" });

export class PartEditor {
  readonly view: EditorView;
  /** Where it lies in the whole source, unless it is no part of it or has been edited since that was known. */
  private place?: Place;

  constructor(
    session: Session,
    private readonly part: Part,
    private readonly listeners: PartListeners,
  ) {
    this.view = createEditor(
      session,
      part,
      capitalised(part),
      roleGutter,
      marksField(setMarks),
      marksField(setStepLines),
      highlightWhitespace(),
      keymap.of([{ key: "Shift-Enter", run: (view) => type(view, "¶") }]),
      hoverTooltip((_, position, side) => this.tooltip(side < 0 ? position - 1 : position), { hideOnChange: true }),
      EditorView.updateListener.of(({ selectionSet, focusChanged, view }) => {
        if ((selectionSet || focusChanged) && view.hasFocus) listeners.onCursor(this);
      }),
    );
  }

  /** The cursor's offset in the whole source. At the end of a line it is on the last character. */
  get cursor(): number | undefined {
    const { head } = this.view.state.selection.main;
    const { from, to } = this.view.state.doc.lineAt(head);
    return this.place && this.place.start + (head === to && head > from ? head - 1 : head);
  }

  forgetPlace(): void {
    this.place = undefined;
  }

  annotate({ places, tokens, lines, findings }: Analysis): void {
    this.place = places.find(({ part }) => part === this.part);
    const { state } = this.view;
    const marks = tokens.flatMap((token) => {
      const own = this.ownRange(token.range);
      return own && own.from < own.to ? Decoration.mark({ class: `token-${token.kind}` }).range(own.from, own.to) : [];
    });
    const roles = roleMarkers(state.doc, this.place ? lines : [], this.place?.firstLine ?? 1);
    const diagnostics = findings.flatMap((finding) => this.diagnostic(finding) ?? []);
    this.view.dispatch(setDiagnostics(state, diagnostics), {
      effects: [setMarks.of(Decoration.set(marks)), setRoles.of(roles)],
    });
  }

  /** Lines are numbered as in the whole source. */
  markLines(lines: number[]): void {
    const { doc } = this.view.state;
    const own = lines.map((line) => line - (this.place?.firstLine ?? Infinity) + 1);
    const marks = own.flatMap((line) => (line >= 1 && line <= doc.lines ? stepLine.range(doc.line(line).from) : []));
    this.view.dispatch({ effects: setStepLines.of(Decoration.set(marks)) });
    if (marks[0]) reveal(this.view, marks[0].from);
  }

  holds(range: Range): boolean {
    return this.ownRange(range) !== undefined;
  }

  select(range: Range): void {
    const own = this.ownRange(range);
    if (!own) return;
    this.view.dom.closest("details")?.setAttribute("open", "");
    this.view.focus();
    this.view.dispatch({ selection: { anchor: own.from, head: own.to }, scrollIntoView: true });
  }

  replace(range: Range, replacement: string): void {
    if (!this.holds(range)) return;
    this.select(range);
    this.view.dispatch(this.view.state.replaceSelection(replacement));
  }

  private ownRange({ start, end }: Range): { from: number; to: number } | undefined {
    if (!this.place) return undefined;
    const [from, to] = [start - this.place.start, end - this.place.start];
    return from >= 0 && to <= this.view.state.doc.length ? { from, to } : undefined;
  }

  private diagnostic({ range, isError, message, notes, fix }: Finding): Diagnostic | undefined {
    const own = this.ownRange(range) ?? this.ownRange({ start: range.start, end: range.start });
    if (!own) return undefined;
    const canFix = fix !== null && this.holds(fix.range);
    return {
      ...own,
      severity: isError ? "error" : "warning",
      message,
      renderMessage: () => element("span", {}, ...prose([message, ...notes].join("\n"))),
      actions: canFix ? [{ name: fix.title, apply: () => this.replace(fix.range, fix.replacement) }] : [],
    };
  }

  private async tooltip(position: number): Promise<Tooltip | null> {
    const description = this.place && (await this.listeners.describe(this.place.start + Math.max(position, 0)));
    if (!description) return null;
    const { from, to } = this.ownRange(description.range) ?? { from: position, to: position };
    return { pos: from, end: to, above: true, create: () => ({ dom: descriptionElement(description) }) };
  }
}
