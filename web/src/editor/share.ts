import { Cancelled, messageOf } from "../engine/engine.ts";
import { byId, fill, onClick } from "../page/dom.ts";
import { capitalised } from "../page/words.ts";
import { toFragment } from "../work/link.ts";
import { copy } from "./clipboard.ts";
import { newEngine, type ShareFormat } from "./protocol.ts";
import type { Session } from "./session.ts";

export function connectSharing(session: Session): void {
  const engine = newEngine();
  const make = async (format: ShareFormat | "link"): Promise<string> => {
    if (format === "link") return location.origin + location.pathname + (await toFragment(session.work));
    return engine.call("share", { source: session.source, input: session.work.input, format });
  };
  onClick("copy-link", () => copy("the link", make("link")));
  onClick("copy-post", () => copy("the post", make("post")));

  const choice = byId("share-format", HTMLSelectElement);
  const text = byId("share-text", HTMLTextAreaElement);
  const chosen = (): Promise<string> => make(choice.value as ShareFormat | "link");
  const refresh = async (): Promise<void> => {
    text.value = "";
    fill(byId("share-error"));
    try {
      text.value = await chosen();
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
    copy("it", chosen());
  });
}
