// What a newcomer is told.

import { byId, onClick } from "../page/dom.ts";
import { load, store } from "../page/storage.ts";
import { allDrafts } from "../work/drafts.ts";
import { BLANK, type Work } from "../work/work.ts";
import type { Session } from "./session.ts";

/** Writes numbers in binary, by way of unary, as the page's introduction says. */
export const FIRST_VISIT: Work = { ...BLANK, program: "\\d+\n*1\n+`(1+)\\1\n${1}0\n01\n1", input: "5 12 42" };

/** It stays for the visit in which the first work is written, so that typing does not move the page. */
export function connectIntro(session: Session): void {
  byId("intro").hidden = load("localStorage", "introduced") === true || allDrafts().length > 0;
  session.onOpen(() => (byId("intro-program").hidden = session.work.program !== FIRST_VISIT.program));
  onClick("intro-close", () => {
    byId("intro").hidden = true;
    store("localStorage", "introduced", true);
  });
}
