// The tabs of the results. Only the panel in sight starts any work.

import { byId, debounce, onClick, setAvailable } from "../page/dom.ts";
import { type View, VIEWS, type Work } from "../work/work.ts";
import { RUN_KEYS, type Session } from "./session.ts";

export interface Panel {
  /** Resolves when its runs are over. */
  start: () => Promise<void>;
  cancel: () => void;
  /** Says that the user has stopped it. */
  showStopped: () => void;
  hide?: () => void;
}

const TYPING_PAUSE_MS = 120;

export function connectPanels(session: Session, panels: Record<View, Panel>): void {
  const stop = byId("stop");
  let starts = 0;
  const setRunning = (isRunning: boolean): void => {
    setAvailable(stop, isRunning);
    byId("results").dataset.running = String(isRunning);
  };
  const start = (): void => {
    const own = ++starts;
    setRunning(true);
    void panels[session.work.view].start().finally(() => {
      if (own === starts) setRunning(false);
    });
  };
  const startSoon = debounce(TYPING_PAUSE_MS, start);

  const keys: (keyof Work)[] = [...RUN_KEYS, "cases", "generate", "view"];
  session.onChange(keys, () => {
    starts++;
    setRunning(true);
    for (const view of VIEWS) panels[view].cancel();
    startSoon();
  });
  onClick("run", () => session.runAgain());
  onClick("stop", () => {
    if (stop.ariaDisabled === "true") return;
    panels[session.work.view].cancel();
    panels[session.work.view].showStopped();
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      session.runAgain();
    }
  });
  connectTabs(session, panels);
}

function connectTabs(session: Session, panels: Record<View, Panel>): void {
  session.onChange(["view"], () => {
    byId("results").dataset.view = session.work.view;
    for (const view of VIEWS) {
      const isShown = view === session.work.view;
      byId(`${view}-tab`).ariaSelected = String(isShown);
      byId(`${view}-tab`).tabIndex = isShown ? 0 : -1;
      byId(`${view}-panel`).hidden = !isShown;
      if (!isShown) panels[view].hide?.();
    }
  });
  VIEWS.forEach((view, index) => {
    onClick(`${view}-tab`, () => {
      session.look({ view });
      // On a narrow screen the tabs stay in sight while their panel may lie below it.
      if (byId(`${view}-panel`).getBoundingClientRect().top > innerHeight / 2 && view !== "output")
        byId(`${view}-panel`).scrollIntoView();
    });
    byId(`${view}-tab`).addEventListener("keydown", ({ key }) => {
      const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = move && VIEWS.at((index + move) % VIEWS.length);
      if (!next) return;
      session.look({ view: next });
      byId(`${next}-tab`).focus();
    });
  });
}
