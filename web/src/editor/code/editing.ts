// Texts that can be typed in.

import {
  deleteCharBackward,
  deleteCharBackwardStrict,
  history,
  historyKeymap,
  insertNewlineAndIndent,
  standardKeymap,
} from "@codemirror/commands";
import { EditorState, type Extension } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";

import { byId } from "../../page/dom.ts";
import type { Session } from "../session.ts";
import { exactText } from "./text.ts";

/** The standard commands that take spaces for indentation, each with the one that does only what its key says. */
const LITERAL_COMMANDS = new Map<Command | undefined, Command>([
  [insertNewlineAndIndent, (view) => type(view, "\n")],
  [deleteCharBackward, deleteCharBackwardStrict],
]);

const literalKeymap = standardKeymap.map((binding) => ({
  ...binding,
  run: LITERAL_COMMANDS.get(binding.run) ?? binding.run,
  shift: LITERAL_COMMANDS.get(binding.shift) ?? binding.shift,
}));

/** Left to Chromium, typing over a selection takes time quadratic in the number of highlighted pieces. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput: ({ inputType, data }, view) =>
    inputType === "insertText" && data !== null && !view.state.selection.main.empty && type(view, data),
});

export function editing(label: string, onEdit: (text: string) => void): Extension {
  return [
    exactText(label),
    history(),
    keymap.of([...literalKeymap, ...historyKeymap]),
    typeOverSelection,
    // The clipboard of Windows ends every line so.
    EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) onEdit(state.doc.toString());
    }),
  ];
}

type TextKey = "header" | "program" | "footer" | "input" | "cases";

/** An editor for one text of the work, in the element whose id is its key. */
export function createEditor(session: Session, key: TextKey, label: string, ...extensions: Extension[]): EditorView {
  const all = [extensions, editing(label, (text) => session.edit({ [key]: text }))];
  const view = new EditorView({ parent: byId(key), extensions: all });
  session.onOpen(() => view.setState(EditorState.create({ doc: session.work[key], extensions: all })));
  return view;
}

export function type(view: EditorView, text: string): true {
  view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true, userEvent: "input.type" });
  return true;
}
