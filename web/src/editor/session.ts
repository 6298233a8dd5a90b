// The work that is on the page: who hears of its changes, and when it is saved.

import { debounce } from "../page/dom.ts";
import { type OpenWork, rememberTab, saveDraft } from "../work/drafts.ts";
import type { Work } from "../work/work.ts";
import { showNotice } from "./notice.ts";
import type { Run, Source } from "./protocol.ts";

export const SOURCE_KEYS = ["header", "program", "footer", "dialect", "extensions"] as const;
export const RUN_KEYS = [...SOURCE_KEYS, "input", "timeout", "memory", "seed"] as const;

export class Session {
  private freshSeed = randomSeed();
  private readonly openListeners: (() => void)[] = [];
  private readonly changeListeners: { keys: readonly (keyof Work)[]; listener: () => void }[] = [];
  private readonly saveSoon = debounce(300, () => this.save());

  constructor(private current: OpenWork) {
    addEventListener("pagehide", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
  }

  get work(): Work {
    return this.current.work;
  }

  get source(): Source {
    const { header, program, footer, dialect, extensions } = this.work;
    return { header, program, footer, dialect, extensions };
  }

  /** The output and the steps share a seed, so that they show the same run. */
  get run(): Run {
    const { input, timeout, memory, seed } = this.work;
    return { source: this.source, input, timeout, memory, seed: seed.trim() || this.freshSeed };
  }

  /** Listens for other work being put on the page. */
  onOpen(listener: () => void): void {
    this.openListeners.push(listener);
  }

  /** Listens for changes to these keys, by opening too. */
  onChange(keys: readonly (keyof Work)[], listener: () => void): void {
    this.changeListeners.push({ keys, listener });
  }

  /** Returns what was on the page. */
  open(opened: OpenWork): OpenWork {
    this.save();
    const previous = this.current;
    this.current = opened;
    rememberTab(opened);
    for (const listener of this.openListeners) listener();
    this.announce(opened.work);
    return previous;
  }

  edit(changes: Partial<Work>): void {
    this.current = { ...this.current, isUnsaved: true };
    forgetLink();
    this.change(changes);
  }

  /** A change that is not worth a draft of its own. */
  look(changes: Partial<Pick<Work, "view" | "step">>): void {
    this.change(changes);
  }

  runAgain(): void {
    this.freshSeed = randomSeed();
    this.announce({ seed: this.work.seed });
  }

  save(): void {
    if (this.current.isUnsaved) {
      const origin = saveDraft(this.current);
      if (origin) this.current = { work: this.work, origin };
      else
        showNotice(
          "This work could not be saved: the browser's storage is full or turned off. Copy a link to keep it.",
        );
    }
    rememberTab(this.current);
  }

  private change(changes: Partial<Work>): void {
    this.current = { ...this.current, work: { ...this.work, ...changes } };
    this.saveSoon();
    this.announce(changes);
  }

  private announce(changes: Partial<Work>): void {
    for (const { keys, listener } of this.changeListeners) if (keys.some((key) => key in changes)) listener();
  }
}

/** Once the work differs from the link that it came from, a reload must not open that link again. */
export function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

function randomSeed(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}
