// Shows what the solvers find, as they find it.

import { unlessCancelled } from "../engine/engine.ts";
import type { Figure, Finding } from "../generated/puzzles.ts";
import { badge, byId, debounce, element, fill } from "../page/dom.ts";
import { sentence } from "../page/words.ts";
import type { PuzzleForm } from "./form.ts";
import { newEngine, type Values } from "./protocol.ts";
import { solutionTable } from "./solutions.ts";

const PARTS = ["answer", "figures", "solutions", "check"];
/** What a card takes of the width, in pixels. */
const BORDERS = 2;

export class AnswerPane {
  private readonly engine = newEngine();
  private readonly progress = byId("progress", HTMLProgressElement);
  /** The room that the figures were drawn for. */
  private width = 0;

  constructor(private readonly puzzle: string) {}

  solve(form: PuzzleForm, values: Values): void {
    // The last answer stays, dimmed, until each part is replaced, so that the page does not jump while one types.
    for (const part of PARTS) byId(part).ariaBusy = "true";
    fill(byId("problem"));
    form.clearErrors();
    const conflict = form.showConflict();
    if (conflict) {
      this.engine.cancel();
      this.finish(conflict);
      return;
    }
    this.progress.hidden = false;
    this.progress.removeAttribute("value");
    this.width = byId("sequel").clientWidth;
    const question = {
      puzzle: this.puzzle,
      values,
      input: form.input,
      check: form.wantsCheck,
      width: this.width - BORDERS,
    };
    this.engine.call("solve", question, { onNotice: (finding) => this.show(finding) }).then(
      (fault) =>
        this.finish(fault && (fault.field ? form.showError(fault.field, fault.message) : sentence(fault.message))),
      unlessCancelled((message) => this.fail(message)),
    );
  }

  fail(message: string): void {
    this.finish(sentence(message));
  }

  /** Listens for the figures coming to need another size, as when a phone is turned. */
  onResize(redraw: () => void): void {
    const compare = (): void => {
      const change = Math.abs(byId("sequel").clientWidth - this.width);
      if (byId("figures").hasChildNodes() && change > this.width / 10) redraw();
    };
    new ResizeObserver(debounce(200, compare)).observe(byId("sequel"));
  }

  private finish(problem: Node | string | null): void {
    if (byId("solutions").ariaBusy === "true") byId("absent").hidden = true;
    for (const part of PARTS) if (byId(part).ariaBusy === "true") replace(part);
    this.progress.hidden = true;
    fill(byId("problem"), problem);
  }

  private show(finding: Finding): void {
    if ("progress" in finding) {
      this.progress.value = finding.progress;
    } else if ("words" in finding) {
      replace("answer", ...finding.words.map((paragraph) => element("p", {}, paragraph)));
    } else if ("figures" in finding) {
      replace("figures", ...finding.figures.map(figure));
    } else if ("comparison" in finding) {
      replace("solutions", solutionTable(finding.comparison));
      byId("absent").hidden = finding.comparison.solutions.length > 0;
    } else {
      const { text, agrees } = finding.check;
      replace(
        "check",
        badge(agrees, agrees === null ? "skipped" : agrees ? "agrees" : "disagrees"),
        " ",
        sentence(text),
      );
    }
  }
}

function replace(part: string, ...children: (Node | string)[]): void {
  fill(byId(part), ...children);
  byId(part).ariaBusy = "false";
}

/** As an image, an SVG can run nothing. */
function figure({ title, caption, svg, file }: Figure): HTMLElement {
  const address = (document: string): string => `data:image/svg+xml,${encodeURIComponent(document)}`;
  const download = element("a", { href: address(file), download: `${title}.svg` }, "Download");
  return element(
    "figure",
    { class: "card" },
    element("div", { class: "bar" }, element("h2", {}, title), download),
    element("img", { src: address(svg), alt: title }),
    element("figcaption", {}, caption),
  );
}
