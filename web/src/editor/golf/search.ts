// One search for a shorter program, in a worker of its own.

import { Cancelled, Engine, messageOf, type OperationsOf } from "../../engine/engine.ts";
import type { Outcome, Request, Step, Task } from "../../generated/golf.ts";

export type Ending = { outcome: Outcome } | { error: string } | "stopped";

const engine = new Engine<OperationsOf<Request>>("golf.wasm");

export class Search {
  steps: Step[] = [];
  ending?: Ending;
  readonly finished: Promise<void>;

  /** It takes the place of the search before it. */
  constructor(
    readonly task: Task,
    onChange: () => void,
  ) {
    const onNotice = (steps: Step[]): void => {
      this.steps = steps;
      onChange();
    };
    this.finished = engine
      .call("golf", task, { onNotice })
      .then(
        (outcome) => {
          this.steps = outcome.steps;
          this.ending = { outcome };
        },
        (error: unknown) => {
          this.ending = error instanceof Cancelled ? "stopped" : { error: messageOf(error) };
        },
      )
      .finally(onChange);
  }

  /** How many of the steps lead to this program, if it is on their way. */
  stepsTo(program: string): number | undefined {
    const index = [this.task, ...this.steps].findIndex((own) => own.program === program);
    return index < 0 ? undefined : index;
  }

  /** Whether it is still the search for this task: applying a step, or undoing one, makes no new one. */
  serves(task: Task): boolean {
    const keys = Object.keys(task) as (keyof Task)[];
    return keys.every((key) =>
      key === "program" ? this.stepsTo(task.program) !== undefined : task[key] === this.task[key],
    );
  }

  /** How many of the steps will stay. While it runs, a new input may show that one which rests on inputs is wrong. */
  get settled(): number {
    const doubtful = this.steps.findIndex(({ trust }) => trust !== "always");
    return this.ending || doubtful < 0 ? this.steps.length : doubtful;
  }

  stop(): void {
    if (!this.ending) engine.cancel();
  }
}
