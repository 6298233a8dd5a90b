// The steps of one run. They are fetched a page at a time, by running the program again, and few pages are kept.

import type { Engine } from "../../engine/engine.ts";
import type { Run, Step } from "../../generated/editor.ts";
import type { Operations } from "../protocol.ts";

const PAGE_LENGTH = 100;
const KEPT_PAGES = 4;
/** A replay records matches, so it needs longer than the run did to reach the same step. */
const SLOWDOWN = 4;

interface Page {
  steps: Promise<Step | undefined>[];
  nextRounds: Promise<(number | null)[]>;
}

export class Replay {
  /** By first step, the one last used at the end. */
  private readonly pages = new Map<number, Page>();

  constructor(
    private readonly engine: Engine<Operations>,
    private readonly run: Run,
  ) {}

  /** Nothing if the run ends before it. */
  async step(index: number): Promise<Step | undefined> {
    return this.page(index).steps[index % PAGE_LENGTH];
  }

  /** The first step after the round that this one is in. */
  async nextRound(index: number): Promise<number | undefined> {
    return (await this.page(index).nextRounds)[index % PAGE_LENGTH] ?? undefined;
  }

  /** Resolves when the run that gives this step is over, so that its worker is free. */
  async finished(index: number): Promise<void> {
    await this.page(index).nextRounds.catch(() => undefined);
  }

  private page(index: number): Page {
    const start = index - (index % PAGE_LENGTH);
    const page = this.pages.get(start) ?? this.fetch(start);
    this.pages.delete(start);
    this.pages.set(start, page);
    for (const old of [...this.pages.keys()].slice(0, -KEPT_PAGES)) this.pages.delete(old);
    return page;
  }

  private fetch(start: number): Page {
    const request = {
      run: { ...this.run, timeout: this.run.timeout * SLOWDOWN },
      range: { start, end: start + PAGE_LENGTH },
    };
    const arrivals = Array.from({ length: PAGE_LENGTH }, () => Promise.withResolvers<Step | undefined>());
    let arrived = 0;
    const nextRounds = this.engine.call("steps", request, { onNotice: (step) => arrivals[arrived++]?.resolve(step) });
    const page = { steps: arrivals.map(({ promise }) => promise), nextRounds };
    // A step that never arrives ends as the call does.
    const missing = nextRounds.then(() => undefined);
    const settle = (): void => arrivals.slice(arrived).forEach(({ resolve }) => resolve(missing));
    missing.then(settle, () => {
      if (this.pages.get(start) === page) this.pages.delete(start);
      // Nobody waits for most of them, and those who do will hear of the failure.
      for (const step of page.steps) step.catch(() => undefined);
      settle();
    });
    return page;
  }
}
