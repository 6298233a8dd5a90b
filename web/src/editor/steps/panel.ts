// Moving through the steps of a run.

import { unlessCancelled } from "../../engine/engine.ts";
import type { Step } from "../../generated/editor.ts";
import { byId, fill, onClick, setAvailable } from "../../page/dom.ts";
import { number } from "../../page/words.ts";
import type { Panel } from "../panels.ts";
import { newEngine } from "../protocol.ts";
import type { Session } from "../session.ts";
import { Replay } from "./replay.ts";
import { StepView } from "./view.ts";

/** How long the fetching of a step may go on once another step is wanted. */
const PATIENCE_MS = 400;

export class StepsPanel implements Panel {
  private readonly counter = newEngine();
  private readonly replayer = newEngine();
  private readonly view = new StepView();
  private readonly slider = byId("step-slider", HTMLInputElement);
  private readonly field = byId("step-number", HTMLInputElement);
  private replay?: Replay;
  /** How many steps are known to exist. */
  private count = 0;
  private isCounted = false;
  /** The replay from which steps are being fetched, one at a time. */
  private followed?: Replay;
  /** The step that was last asked of it. */
  private fetched?: number;

  constructor(
    private readonly session: Session,
    private readonly markLine: (line: number | undefined) => void,
  ) {
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber - 1));
    this.field.addEventListener("change", () => this.goTo(Math.round(this.field.valueAsNumber || 1) - 1));
    onClick("previous-step", () => this.goTo(this.index - 1));
    onClick("next-step", () => this.goTo(this.index + 1));
    onClick("previous-round", () =>
      this.jump(async (replay) => earlierRound(await replay.step(this.index), this.index)),
    );
    onClick("next-round", () => this.jump((replay) => replay.nextRound(this.index)));
  }

  /** The work keeps the step that was asked for, so that a passing error, which shortens the run, does not lose it. */
  private get index(): number {
    return this.withinRun(this.session.work.step - 1);
  }

  private withinRun(index: number): number {
    return Math.max(Math.min(index, this.isCounted ? this.count - 1 : Infinity), 0);
  }

  async start(): Promise<void> {
    const { run } = this.session;
    this.replay = new Replay(this.replayer, run);
    this.isCounted = false;
    this.setCount(0, "so far");
    fill(byId("steps-error"));
    this.show();
    await this.counter.call("countSteps", run, { onNotice: (count) => this.setCount(count, "so far") }).then(
      ({ count, error }) => {
        fill(byId("steps-error"), error);
        this.endCount(count, "");
      },
      unlessCancelled((message) => this.fail(message)),
    );
  }

  cancel(): void {
    this.counter.cancel();
    this.replayer.cancel();
  }

  showStopped(): void {
    this.endCount(this.count, "until stopped");
  }

  hide(): void {
    this.replay = undefined;
    this.markLine(undefined);
  }

  private endCount(count: number, remark: string): void {
    this.isCounted = true;
    this.setCount(count, remark);
    this.show();
  }

  private setCount(count: number, remark: string): void {
    this.count = count;
    this.slider.max = this.field.max = String(Math.max(count, this.isCounted ? 1 : this.index + 1));
    this.slider.valueAsNumber = this.index + 1;
    fill(byId("step-count"), `of ${number(count)} ${remark}`.trim());
  }

  private goTo(index: number): void {
    this.session.look({ step: this.withinRun(index) + 1 });
    this.show();
  }

  private jump(find: (replay: Replay) => Promise<number | undefined>): void {
    if (!this.replay) return;
    find(this.replay).then(
      (index) => this.goTo(index ?? this.index),
      unlessCancelled((message) => this.fail(message)),
    );
  }

  private show(): void {
    const { replay, index } = this;
    this.slider.valueAsNumber = this.field.valueAsNumber = index + 1;
    setAvailable(byId("previous-step"), index > 0);
    setAvailable(byId("next-step"), !this.isCounted || index + 1 < this.count);
    if (replay && replay !== this.followed) void this.follow(replay);
  }

  /** A fetch cancels the one before, so with one for each move of the slider none would ever arrive. */
  private async follow(replay: Replay): Promise<void> {
    this.followed = replay;
    this.fetched = undefined;
    while (replay === this.replay && this.fetched !== this.index) {
      const index = (this.fetched = this.index);
      byId("step").ariaBusy = "true";
      const arrival = replay.step(index).then(
        (step) => {
          if (replay === this.replay && index === this.fetched) this.draw(step, index);
        },
        unlessCancelled((message) => this.fail(message)),
      );
      const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
      await Promise.race([Promise.all([arrival, replay.finished(index)]), patience]);
    }
    if (this.followed === replay) this.followed = undefined;
  }

  private draw(step: Step | undefined, index: number): void {
    byId("step").ariaBusy = "false";
    this.view.show(step);
    this.markLine(step?.writtenLine ?? undefined);
    setAvailable(byId("previous-round"), earlierRound(step, index) !== undefined);
    setAvailable(byId("next-round"), typeof step?.roundStart === "number");
  }

  private fail(message: string): void {
    byId("step").ariaBusy = "false";
    fill(byId("steps-error"), `error: ${message}`);
  }
}

/** The start of this step's round, or from there that of the round before. */
function earlierRound(step: Step | undefined, index: number): number | undefined {
  return (step?.roundStart === index ? step.previousRoundStart : step?.roundStart) ?? undefined;
}
