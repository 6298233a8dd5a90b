// Puts other work on the page, and offers the way back.

import { byId } from "../page/dom.ts";
import { isStored, type OpenWork } from "../work/drafts.ts";
import { isSameWork } from "../work/work.ts";
import { hideNotice, showNotice } from "./notice.ts";
import { forgetLink, type Session } from "./session.ts";
import type { UnsavedWork } from "./unsaved.ts";

export class Opener {
  constructor(
    private readonly session: Session,
    private readonly unsaved: UnsavedWork,
  ) {}

  /** Returns what was on the page, or nothing if the user chose to stay with that. */
  async open(opened: OpenWork): Promise<OpenWork | undefined> {
    const mayReplace = await this.unsaved.mayReplace();
    if (!mayReplace || opened.link !== location.hash) forgetLink();
    if (!mayReplace) return undefined;
    for (const id of ["open-dialog", "examples-dialog"]) byId(id, HTMLDialogElement).close();
    hideNotice();
    return this.session.open(opened);
  }

  /** Says what has become of the user's own work, after a link that may not have been meant to replace it. */
  offerReturn(previous: OpenWork, actions?: Record<string, () => void>): void {
    const isKept = isStored(previous.work) && !isSameWork(previous.work, this.session.work);
    const fate = isKept
      ? " Your earlier work is kept under Open."
      : previous.isUnsaved
        ? " Your earlier work is not saved."
        : "";
    const back = (): void => void this.open(previous);
    if (fate || actions) showNotice(`The link is open.${fate}`, { "Back to it": back, ...actions });
  }
}
