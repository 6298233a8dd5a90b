// Work that the browser would not store is never dropped without asking.

import { byId, onClick } from "../page/dom.ts";
import { saveAsFile } from "../work/file.ts";
import { isSameWork, type Work } from "../work/work.ts";
import { showNotice } from "./notice.ts";
import type { Session } from "./session.ts";

const WARNING =
  "This work could not be saved: it is too large for the browser's storage, or that is full or turned off.";

export class UnsavedWork {
  private readonly dialog = byId("unsaved-dialog", HTMLDialogElement);
  private inFile?: Work;

  constructor(private readonly session: Session) {
    let withdraw: (() => void) | undefined;
    const calm = (): void => {
      withdraw?.();
      withdraw = undefined;
    };
    session.onOpen(calm);
    session.onSave((isSafe) => {
      if (isSafe) calm();
      else withdraw ??= showNotice(WARNING, { "Save as a file": () => this.saveAsFile() });
    });
    addEventListener("beforeunload", (event) => {
      if (this.isAtRisk()) event.preventDefault();
    });
    onClick("unsaved-file", () => this.saveAsFile());
  }

  saveAsFile(): void {
    this.inFile = this.session.work;
    saveAsFile(this.inFile);
  }

  /** Saves the work, or failing that asks whether other work may take its place. */
  async mayReplace(): Promise<boolean> {
    if (!this.isAtRisk()) return true;
    this.dialog.returnValue = "";
    this.dialog.showModal();
    await new Promise((resolve) => this.dialog.addEventListener("close", resolve, { once: true }));
    return this.dialog.returnValue === "go on";
  }

  private isAtRisk(): boolean {
    return !this.session.save() && !(this.inFile && isSameWork(this.inFile, this.session.work));
  }
}
