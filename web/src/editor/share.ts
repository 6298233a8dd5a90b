import { Cancelled, messageOf } from "../engine/engine.ts";
import type { ShareFormat } from "../generated/editor.ts";
import { byId, fill, onClick } from "../page/dom.ts";
import { capitalised } from "../page/words.ts";
import { LONGEST_USABLE_LINK, toFragment } from "../work/link.ts";
import { copy } from "./clipboard.ts";
import { showNotice } from "./notice.ts";
import { newEngine } from "./protocol.ts";
import type { Session } from "./session.ts";

const TOO_LONG = "This link is longer than 1 MiB, and many browsers will not open it.";

export function connectSharing(session: Session, saveAsFile: () => void): void {
  const engine = newEngine();
  const make = async (format: ShareFormat | "link"): Promise<string> => {
    const { work, source } = session;
    if (format !== "link") return engine.call("share", { source, input: work.input, format });
    const fragment = await toFragment(work.seed.trim() ? { ...work, runSeed: "" } : work);
    return location.origin + location.pathname + fragment;
  };
  const asFile = { "Save as a file": saveAsFile };
  const copyMade = (what: string, format: ShareFormat | "link"): void => {
    const warned = make(format).then((made) => {
      if (made.length > LONGEST_USABLE_LINK) showNotice(TOO_LONG, asFile);
      return made;
    });
    copy(what, warned, format === "link" ? asFile : {});
  };
  onClick("copy-link", () => copyMade("the link", "link"));
  onClick("copy-post", () => copyMade("the post", "post"));
  onClick("share-file", saveAsFile);

  const choice = byId("share-format", HTMLSelectElement);
  const text = byId("share-text", HTMLTextAreaElement);
  const chosen = (): ShareFormat | "link" => choice.value as ShareFormat | "link";
  const refresh = async (): Promise<void> => {
    text.value = "";
    fill(byId("share-error"));
    try {
      const made = await make(chosen());
      if (made.length > LONGEST_USABLE_LINK) fill(byId("share-error"), `${TOO_LONG} Save the work as a file instead.`);
      else text.value = made;
    } catch (error) {
      if (!(error instanceof Cancelled)) fill(byId("share-error"), capitalised(messageOf(error)));
    }
  };
  choice.addEventListener("change", () => void refresh());
  text.addEventListener("focus", () => text.select());
  onClick("share", () => {
    byId("share-dialog", HTMLDialogElement).showModal();
    void refresh();
  });
  onClick("share-copy", () => {
    byId("share-dialog", HTMLDialogElement).close();
    copyMade("it", chosen());
  });
}
