// Puts other work on the page, and offers the way back.

import { byId } from "../page/dom.ts";
import { isStored, type OpenWork } from "../work/drafts.ts";
import { BLANK, isSameWork } from "../work/work.ts";
import { FIRST_VISIT } from "./intro.ts";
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

  /** Says what has become of the earlier work, after a link that the user may not have meant to replace it. */
  offerReturn(previous: OpenWork, actions: Record<string, () => void> = {}): void {
    const isWorthIt = ![BLANK, FIRST_VISIT, this.session.work].some((work) => isSameWork(work, previous.work));
    if (isWorthIt) {
      const fate = isStored(previous.work) ? "is kept under Open" : "is not saved";
      const back = (): void => void this.open(previous);
      showNotice(`The link is open. Your earlier work ${fate}.`, { "Back to it": back, ...actions });
    } else if (Object.keys(actions).length > 0) showNotice("The link is open.", actions);
  }
}
