// New, and the dialog of Open: a link, files and the saved drafts.

import { messageOf } from "../engine/engine.ts";
import { button, byId, element, fill, onClick } from "../page/dom.ts";
import { capitalised } from "../page/words.ts";
import { allDrafts, type Draft, openDraft, type OpenWork } from "../work/drafts.ts";
import { fromFile } from "../work/file.ts";
import { BLANK, type Work } from "../work/work.ts";
import { readLink } from "./links.ts";
import { hideNotice } from "./notice.ts";
import type { Opener } from "./opener.ts";
import { newEngine } from "./protocol.ts";
import type { Session } from "./session.ts";

const LARGEST_FILE = 16 << 20;

export class OpenDialog {
  private readonly address = byId("open-url", HTMLInputElement);

  constructor(
    private readonly session: Session,
    private readonly opener: Opener,
  ) {
    onClick("new", () => void opener.open({ work: BLANK }));
    onClick("open", () => {
      session.save();
      this.listDrafts();
      this.address.value = "";
      fill(byId("open-error"));
      byId("open-dialog", HTMLDialogElement).showModal();
    });
    byId("open-form").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.open(async () => ({ work: await readLink(this.address.value) }));
    });

    const engine = newEngine();
    this.offerFile("program-file", async (file) => {
      const { program, dialect } = await engine.call("openProgram", await bytesOf(file));
      // Only a script says which dialect it is in.
      const own = dialect === "1.2" ? {} : { dialect };
      return { ...session.work, header: "", program, footer: "", ...own };
    });
    this.offerFile("input-file", async (file) => {
      const input = await engine.call("openInput", await bytesOf(file));
      return { ...session.work, input };
    });
    this.offerFile("work-file", fromFile);
  }

  private async open(read: () => Promise<OpenWork>): Promise<void> {
    try {
      await this.opener.open(await read());
    } catch (error) {
      fill(byId("open-error"), capitalised(messageOf(error)));
      this.address.select();
    }
  }

  private offerFile(id: string, read: (file: File) => Promise<Work>): void {
    const chooser = byId(id, HTMLInputElement);
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      if (file) void this.open(async () => ({ work: await read(file), isUnsaved: true }));
      chooser.value = "";
    });
  }

  private listDrafts(): void {
    const items = allDrafts().map((draft) => this.draftItem(draft));
    fill(byId("drafts"), ...(items.length ? items : [element("li", { class: "muted" }, "Nothing yet.")]));
  }

  private draftItem(draft: Draft): HTMLElement {
    const when = new Date(draft.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const start = draft.work.program.slice(0, 80).replaceAll("\n", "↵") || "(no program)";
    const remove = (): void => {
      if (!confirm(`Delete the draft of ${when}?`)) return;
      // It may say that this draft is kept.
      hideNotice();
      this.session.delete(draft);
      this.listDrafts();
      this.address.focus();
    };
    return element(
      "li",
      {},
      button(start, () => void this.opener.open(openDraft(draft)), { class: "link draft" }),
      element("span", { class: "muted" }, when),
      button("Delete", remove, { "aria-label": `Delete the draft of ${when}` }),
    );
  }
}

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > LARGEST_FILE) throw new Error("this file is larger than the limit of 16 MiB");
  return new Uint8Array(await file.arrayBuffer());
}
