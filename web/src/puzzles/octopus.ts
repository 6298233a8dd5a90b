// The octopuses, flashing step by step.

import { unlessCancelled } from "../engine/engine.ts";
import type { Cavern } from "../generated/puzzles.ts";
import { byId, element, fill, onClick, setAvailable } from "../page/dom.ts";
import { counted, number, sentence } from "../page/words.ts";
import { newEngine } from "./protocol.ts";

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

  show(input: string): void {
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
        for (const id of ["cavern-next", "cavern-play"]) setAvailable(byId(id), true);
        // Playing stops at what the puzzle asks for.
        if (isPlaying && (cavern.flashes === cavern.energies.length || step < wanted)) this.goTo(step, false);
        else if (isPlaying) this.timer = window.setTimeout(() => this.goTo(step + 1, true), STEP_MS);
      },
      unlessCancelled((message) => {
        fill(byId("cavern"));
        for (const id of ["cavern-back", "cavern-next", "cavern-play"]) setAvailable(byId(id), false);
        fill(byId("cavern-status"), `There is no grid to show. ${sentence(message)}`);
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
