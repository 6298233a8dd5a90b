// What all editors and viewers of text have in common.

import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import {
  EditorState,
  type Extension,
  RangeSetBuilder,
  StateEffect,
  StateField,
  type TransactionSpec,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  highlightTrailingWhitespace,
  keymap,
} from "@codemirror/view";

import { byId } from "../../page/dom.ts";
import type { Session } from "../session.ts";

const emptyLine = Decoration.line({ class: "cm-empty-line" });

const emptyLines = EditorView.decorations.of((view) => {
  const marks = new RangeSetBuilder<Decoration>();
  for (const { from, length } of view.state.doc.length ? view.viewportLineBlocks : []) {
    if (length === 0) marks.add(from, from, emptyLine);
  }
  return marks.finish();
});

function exactText(label: string): Extension {
  return [
    // A CR is a character like any other, and is shown as one.
    EditorState.lineSeparator.of("\n"),
    highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
    highlightTrailingWhitespace(),
    emptyLines,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

export const setMarks = StateEffect.define<DecorationSet>();

/** Decorations that are set from outside, and follow the edits until they are set again. */
export function marksField(effect: typeof setMarks): Extension {
  return StateField.define({
    create: () => Decoration.none,
    update: (marks, transaction) =>
      transaction.effects.find((each) => each.is(effect))?.value ?? marks.map(transaction.changes),
    provide: (field) => EditorView.decorations.from(field),
  });
}

/** A read-only text in the element with this id. */
export function createViewer(id: string, label: string, ...extensions: Extension[]): EditorView {
  const readOnly = [EditorState.readOnly.of(true), EditorView.contentAttributes.of({ inputmode: "none" })];
  return new EditorView({
    parent: byId(id),
    extensions: [exactText(label), readOnly, keymap.of(standardKeymap), marksField(setMarks), extensions],
  });
}

export function showText(viewer: EditorView, text: string, marks: DecorationSet = Decoration.none): void {
  update(viewer, { changes: { from: 0, to: viewer.state.doc.length, insert: text }, effects: setMarks.of(marks) });
}

export function appendText(viewer: EditorView, text: string): void {
  update(viewer, { changes: { from: viewer.state.doc.length, insert: text } });
}

/** An editor that is off the screen draws all that is inserted, however long; with a new state it draws a screenful. */
function update(viewer: EditorView, change: TransactionSpec): void {
  if (viewer.inView) viewer.dispatch(change);
  else viewer.setState(viewer.state.update(change).state);
}

/** Scrolls the editor alone. CodeMirror's own way would move the page too, from under the user's hand. */
export function reveal(view: EditorView, position: number): void {
  // In the frame after a change, CodeMirror shifts the scrolling to keep the old text in place.
  requestAnimationFrame(() => scrollTo(view, position));
}

function scrollTo(view: EditorView, position: number): void {
  view.requestMeasure({
    read: () => {
      const place = Math.min(position, view.state.doc.length);
      const line = view.lineBlockAt(place);
      // A wrapped line may be many rows high.
      return line.top + (line.height - view.defaultLineHeight) * ((place - line.from) / (line.length || 1));
    },
    write: (top) => {
      const { scrollTop, clientHeight } = view.scrollDOM;
      const isInSight = top >= scrollTop && top + 2 * view.defaultLineHeight <= scrollTop + clientHeight;
      if (!isInSight) view.scrollDOM.scrollTop = top - clientHeight / 3;
    },
  });
}

/** Left to Chromium, typing over a selection takes time quadratic in the number of highlighted pieces. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput: ({ inputType, data }, view) =>
    inputType === "insertText" && data !== null && !view.state.selection.main.empty && type(view, data),
});

type TextKey = "header" | "program" | "footer" | "input" | "cases";

/** An editor for one text of the work, in the element whose id is its key. */
export function createEditor(session: Session, key: TextKey, label: string, ...extensions: Extension[]): EditorView {
  const all = [
    exactText(label),
    extensions,
    history(),
    keymap.of([
      // The standard binding indents, which would add to a regex.
      { key: "Enter", run: (view) => type(view, "\n") },
      ...standardKeymap,
      ...historyKeymap,
    ]),
    typeOverSelection,
    // The clipboard of Windows ends every line so.
    EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) session.edit({ [key]: state.doc.toString() });
    }),
  ];
  const view = new EditorView({ parent: byId(key), extensions: all });
  session.onOpen(() => view.setState(EditorState.create({ doc: session.work[key], extensions: all })));
  return view;
}

export function type(view: EditorView, text: string): true {
  view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true, userEvent: "input.type" });
  return true;
}
