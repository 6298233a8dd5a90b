import { unlessCancelled } from "../engine/engine.ts";
import { byId, fill } from "../page/dom.ts";
import { capitalised } from "../page/words.ts";
import { showNotice } from "./notice.ts";

let toastTimer: number | undefined;

/**
 * Copies a text that is still being made, or else offers the `alternatives`.
 * Safari allows copying only if it starts in the click itself.
 */
export function copy(what: string, text: Promise<string>, alternatives: Record<string, () => void> = {}): void {
  const blob = text.then((made) => new Blob([made], { type: "text/plain" }));
  const write = async (): Promise<void> => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  Promise.allSettled([write()])
    .then(async ([written]) => {
      await blob;
      if (written.status === "rejected") throw new Error(`the browser does not allow copying ${what}; Share shows it`);
      fill(byId("toast"), `Copied ${what}`);
      clearTimeout(toastTimer);
      toastTimer = window.setTimeout(() => fill(byId("toast")), 2000);
    })
    .catch(unlessCancelled((message) => showNotice(`${capitalised(message)}.`, alternatives)));
}
