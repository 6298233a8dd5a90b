// The octopuses, flashing step by step.

import { unlessCancelled } from "../engine/engine.ts";
import { byId, element, fill, onClick, setAvailable } from "../page/dom.ts";
import { capitalised, counted, number } from "../page/words.ts";
import { type Cavern, newEngine, type Question } from "./protocol.ts";

const STEP_MS = 200;

export class OctopusCavern {
  private readonly engine = newEngine();
  private readonly field = byId("cavern-step", HTMLInputElement);
  private input?: string;
  private step = 0;
  private isPlaying = false;
  private timer?: number;

  constructor() {
    const pauseAt = (step: number): void => this.goTo(step, false);
    onClick("cavern-back", () => pauseAt(this.step - 1));
    onClick("cavern-next", () => pauseAt(this.step + 1));
    onClick("cavern-play", () => (this.isPlaying ? pauseAt(this.step) : this.goTo(this.step + 1, true)));
    this.field.addEventListener("change", () => pauseAt(Math.round(this.field.valueAsNumber) || 0));
  }

  ask({ input }: Question): void {
    if (input === this.input) return;
    this.input = input;
    this.goTo(0, false);
  }

  private goTo(wanted: number, isPlaying: boolean): void {
    clearTimeout(this.timer);
    const step = (this.step = this.field.valueAsNumber = Math.max(0, Math.min(wanted, Number(this.field.max))));
    this.isPlaying = isPlaying;
    fill(byId("cavern-play"), isPlaying ? "Pause" : "Play");
    byId("cavern-status").ariaLive = isPlaying ? "off" : "polite";
    setAvailable(byId("cavern-back"), step > 0);
    this.engine.call("flash", { input: this.input ?? "", step }).then(
      (cavern) => {
        draw(cavern, step);
        // Playing stops at what the puzzle asks for.
        if (isPlaying && cavern.flashes === cavern.energies.length) this.goTo(step, false);
        else if (isPlaying) this.timer = window.setTimeout(() => this.goTo(step + 1, true), STEP_MS);
      },
      unlessCancelled((message) => {
        fill(byId("cavern"));
        fill(byId("cavern-status"), `${capitalised(message)}.`);
      }),
    );
  }
}

function draw({ width, energies, flashes, totalFlashes }: Cavern, step: number): void {
  const cells = energies.map((energy) => {
    const cell = element("span", { class: step > 0 && energy === 0 ? "flashed" : undefined }, String(energy));
    cell.style.setProperty("--energy", String(energy));
    return cell;
  });
  byId("cavern").style.setProperty("--width", String(width));
  fill(byId("cavern"), ...cells);
  const now = flashes === energies.length ? "all flash" : counted(flashes, "flash", "flashes");
  fill(
    byId("cavern-status"),
    step === 0 ? "Before the first step." : `Step ${number(step)}: ${now}, ${number(totalFlashes)} so far.`,
  );
}
