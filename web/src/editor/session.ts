// The work that is on the page: who hears of its changes, and when it is saved.

import type { Parts, Run } from "../generated/editor.ts";
import { debounce } from "../page/dom.ts";
import { deleteDraft, type Draft, isIntact, type OpenWork, rememberTab, saveDraft } from "../work/drafts.ts";
import type { Work } from "../work/work.ts";

export const SOURCE_KEYS = ["header", "program", "footer", "dialect", "extensions"] as const;
export const RUN_KEYS = [...SOURCE_KEYS, "input", "timeout", "memory", "seed", "runSeed"] as const;

export class Session {
  private readonly openListeners: (() => void)[] = [];
  private readonly saveListeners: ((isSafe: boolean) => void)[] = [];
  private readonly changeListeners: { keys: readonly (keyof Work)[]; listener: () => void }[] = [];
  private readonly saveSoon = debounce(300, () => void this.save());

  constructor(private current: OpenWork) {
    addEventListener("pagehide", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
  }

  get work(): Work {
    return this.current.work;
  }

  get source(): Parts {
    const { header, program, footer, dialect, extensions } = this.work;
    return { header, program, footer, dialect, extensions };
  }

  /** The output and the steps share a seed, so that they show the same run. */
  get run(): Run {
    const { input, timeout, memory, seed, runSeed } = this.work;
    return { source: this.source, input, timeout, memory, seed: seed.trim() || runSeed };
  }

  /** Listens for other work being put on the page. */
  onOpen(listener: () => void): void {
    this.openListeners.push(listener);
  }

  /** Listens for what `save` returns. */
  onSave(listener: (isSafe: boolean) => void): void {
    this.saveListeners.push(listener);
  }

  /** Listens for changes to these keys, by opening too. */
  onChange(keys: readonly (keyof Work)[], listener: () => void): void {
    this.changeListeners.push({ keys, listener });
  }

  /** Returns what was on the page, which the caller has saved or chosen to drop. */
  open(opened: OpenWork): OpenWork {
    const previous = this.current;
    this.current = { ...opened, work: { ...opened.work, runSeed: opened.work.runSeed || randomSeed() } };
    for (const listener of this.openListeners) listener();
    this.announce(this.work);
    this.save();
    return previous;
  }

  edit(changes: Partial<Work>): void {
    this.current = { ...this.current, isUnsaved: true, link: undefined };
    forgetLink();
    this.look(changes);
  }

  /** A change that is not worth a draft of its own. */
  look(changes: Partial<Work>): void {
    this.current = { ...this.current, work: { ...this.work, ...changes } };
    this.saveSoon();
    this.announce(changes);
  }

  runAgain(): void {
    this.look({ runSeed: randomSeed() });
  }

  /** Returns whether leaving the work now would lose nothing. */
  save(): boolean {
    const { work, origin, isUnsaved } = this.current;
    if (isUnsaved === true || (origin && !isIntact(origin))) {
      const saved = saveDraft(this.current);
      this.current = saved ? { work, origin: saved } : { work, origin, isUnsaved: true };
    }
    rememberTab(this.current);
    const isSafe = !this.current.isUnsaved;
    for (const listener of this.saveListeners) listener(isSafe);
    return isSafe;
  }

  /** If it is the draft of the work on the page, that is not saved again until it is edited. */
  delete(draft: Draft): void {
    deleteDraft(draft);
    if (draft.key === this.current.origin?.key) this.current = { ...this.current, origin: undefined };
    this.save();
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
  return crypto.getRandomValues(new Uint32Array(1)).join("");
}
