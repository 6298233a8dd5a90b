// Links that are followed or pasted.

import { EditorView } from "@codemirror/view";

import { messageOf } from "../engine/engine.ts";
import { capitalised } from "../page/words.ts";
import type { OpenWork } from "../work/drafts.ts";
import { fromFragment, holdsWork } from "../work/link.ts";
import { BLANK, type Work } from "../work/work.ts";
import { type } from "./code/editing.ts";
import { showNotice } from "./notice.ts";
import type { Opener } from "./opener.ts";
import { newEngine } from "./protocol.ts";

/** What is opened on being pasted. Any other address is text, as it may well be a program's input. */
const SHARED_LINK =
  /^(?:(?:https?:\/\/)?(?:[\w-]+\.)*(?:tio\.run|tryitonline\.net|ato\.pxeger\.com)\/\S*[#=]\S+|https?:\/\/\S*#v\d+=\S+)$/;

/** A link in Markdown: `[text](address "title")`, `[label]: address "title"` or `<address>`. */
const MARKDOWN_LINK = /^(?:\[[^\]\n]*\](?:\(|: *))?<?([^\s<>()]+)>?(?: +"[^"\n]*")?\)?\.?$/;

const engine = newEngine();

function addressIn(text: string): string {
  return MARKDOWN_LINK.exec(text.trim())?.[1] ?? text.trim();
}

export async function readLink(text: string): Promise<Work> {
  const address = addressIn(text);
  const fragment = address.slice(address.lastIndexOf("#"));
  return holdsWork(fragment) ? fromFragment(fragment) : { ...BLANK, ...(await engine.call("openLink", address)) };
}

/** Opens the link that the page was reached by, if it was. */
export async function openFragment(opener: Opener): Promise<void> {
  const link = location.hash;
  if (!holdsWork(link)) return;
  try {
    const previous = await opener.open({ work: await fromFragment(link), link });
    if (previous) opener.offerReturn(previous);
  } catch (error) {
    showNotice(`${capitalised(messageOf(error))}.`);
  }
}

export function connectLinks(opener: Opener): void {
  addEventListener("hashchange", () => void openFragment(opener));
  addEventListener(
    "paste",
    (event) => {
      const { target, clipboardData } = event;
      const text = clipboardData?.getData("text/plain") ?? "";
      if (!(target instanceof Element) || target.closest("dialog, .case") || !SHARED_LINK.test(addressIn(text))) return;
      event.preventDefault();
      event.stopPropagation();
      const holder = target.closest<HTMLElement>(".cm-editor");
      void openPasted(opener, text, holder && EditorView.findFromDOM(holder));
    },
    { capture: true },
  );
}

async function openPasted(opener: Opener, text: string, editor: EditorView | null): Promise<void> {
  const selection = editor?.state.selection;
  const asText = (previous?: OpenWork): Record<string, () => void> => {
    if (!editor || editor.state.readOnly) return {};
    const paste = async (): Promise<void> => {
      if (previous) {
        if (!(await opener.open(previous))) return;
        editor.dispatch({ selection });
      }
      type(editor, text);
    };
    return { "Paste it as text": () => void paste() };
  };
  try {
    const previous = await opener.open({ work: await readLink(text) });
    if (previous) opener.offerReturn(previous, asText(previous));
    else showNotice("The pasted link was not opened.", asText());
  } catch (error) {
    showNotice(`${capitalised(messageOf(error))}.`, asText());
  }
}
