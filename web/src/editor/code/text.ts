// What all editors and viewers of text have in common.

import { standardKeymap } from "@codemirror/commands";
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

/** The characters that are drawn as signs. A joiner is not, as it is part of many an emoji. */
const UNSEEN = /(?![\t\n])[\p{Cc}\u00a0\u00ad\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ufff9-\ufffc]/gu;
const MOST_SIGNS = 500;
const MOST_SIGNS_IN_LINE = 10;

const emptyLine = Decoration.line({ class: "cm-empty-line" });

const emptyLines = EditorView.decorations.of((view) => {
  const marks = new RangeSetBuilder<Decoration>();
  for (const { from, length } of view.state.doc.length ? view.viewportLineBlocks : []) {
    if (length === 0) marks.add(from, from, emptyLine);
  }
  return marks.finish();
});

export function exactText(label: string): Extension {
  return [
    // A CR is a character like any other, and is shown as one.
    EditorState.lineSeparator.of("\n"),
    highlightSpecialChars({ specialChars: UNSEEN }),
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
  const changes = { from: 0, to: viewer.state.doc.length, insert: quickToDraw(text) };
  update(viewer, { changes, effects: setMarks.of(marks) });
}

export function appendText(viewer: EditorView, text: string): void {
  const whole = viewer.state.doc.toString() + text;
  if (quickToDraw(whole) !== whole) showText(viewer, whole);
  else update(viewer, { changes: { from: viewer.state.doc.length, insert: text } });
}

/** Signs take CodeMirror time quadratic in their number, so in a text of very many, look-alikes take their place. */
function quickToDraw(text: string): string {
  if (text.split(UNSEEN, MOST_SIGNS + 1).length <= MOST_SIGNS) return text;
  return text.replace(/[^\n]+/g, (line) => {
    let signs = 0;
    return line.replace(UNSEEN, (character) => (++signs > MOST_SIGNS_IN_LINE ? pictureOf(character) : character));
  });
}

function pictureOf(character: string): string {
  return character < " " ? String.fromCharCode("␀".charCodeAt(0) + character.charCodeAt(0)) : "•";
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
