// Work that is kept in the browser. Opening something starts a new draft, so nothing is overwritten or dropped unasked.

import { fieldsOf, keys, load, remove, store } from "../page/storage.ts";
import { isSameWork, readWork, type Work } from "./work.ts";

export interface Draft {
  key: string;
  /** When, in milliseconds since 1970. */
  saved: number;
  work: Work;
}

const PREFIX = "draft.";

function loadDraft(key: unknown): Draft | undefined {
  if (typeof key !== "string") return undefined;
  const { saved, work } = fieldsOf(load("localStorage", key));
  return typeof saved === "number" ? { key, saved, work: readWork(work) } : undefined;
}

/** The latest first. */
export function allDrafts(): Draft[] {
  const drafts = keys("localStorage").flatMap((key) => (key.startsWith(PREFIX) && loadDraft(key)) || []);
  return drafts.sort((one, other) => other.saved - one.saved);
}

export function deleteDraft(draft: Draft): void {
  remove("localStorage", draft.key);
}

/** Which draft a piece of work came from, and in which version. Work that has not been edited has none. */
export type Origin = Pick<Draft, "key" | "saved">;

export interface OpenWork {
  work: Work;
  origin?: Origin;
  /** Whether it has edits that no draft has. */
  isUnsaved?: boolean;
  /** The fragment of the link that it came from, until it is edited. */
  link?: string;
}

/** Whether no other tab has changed or deleted the draft since. */
export function isIntact(origin: Origin): boolean {
  return loadDraft(origin.key)?.saved === origin.saved;
}

export function isStored(work: Work): boolean {
  return allDrafts().some((draft) => isSameWork(draft.work, work));
}

/** Returns the new origin, or nothing if the browser refused. */
export function saveDraft({ work, origin }: OpenWork): Origin | undefined {
  const saved = Date.now();
  const key = origin && isIntact(origin) ? origin.key : `${PREFIX}${saved}.${Math.random().toString(36).slice(2)}`;
  return store("localStorage", key, { saved, work }) ? { key, saved } : undefined;
}

/** Notes what this tab shows, for after a reload. */
export function rememberTab(open: OpenWork): void {
  // If the work does not fit, an older note must not stand in for it.
  if (!store("sessionStorage", "tab", open)) store("sessionStorage", "tab", null);
}

/** What this tab showed last. A new tab gets a copy of the latest draft, since another tab may be working on that. */
export function recallTab(): OpenWork | undefined {
  const { work, origin, isUnsaved, link } = fieldsOf(load("sessionStorage", "tab"));
  const { key, saved } = fieldsOf(origin);
  if (work) {
    return {
      work: readWork(work),
      isUnsaved: isUnsaved === true,
      link: typeof link === "string" ? link : undefined,
      origin: typeof key === "string" && typeof saved === "number" ? { key, saved } : undefined,
    };
  }
  const [latest] = allDrafts();
  return latest && { work: latest.work };
}

export function openDraft({ key, saved, work }: Draft): OpenWork {
  return { work, origin: { key, saved } };
}
