// Shows what the solvers find, as they find it.

import type { Example } from "../editor/examples.ts";
import { unlessCancelled } from "../engine/engine.ts";
import { byId, element, fill, table } from "../page/dom.ts";
import { capitalised } from "../page/words.ts";
import { toFragment } from "../work/link.ts";
import { BLANK } from "../work/work.ts";
import { type Finding, newEngine, type Question, type Solution } from "./protocol.ts";

const engine = newEngine();
const progress = byId("progress", HTMLProgressElement);
const PARTS = ["answer", "figures", "solutions", "check"];

/** Calls `onVerdict` with the parameter that is wrong, if one is. */
export function solve(question: Question, onVerdict: (parameter: string | null) => void): void {
  // The last answer stays, dimmed, until each part is replaced, so that the page does not jump while one types.
  for (const part of PARTS) byId(part).ariaBusy = "true";
  byId("result").dataset.running = "true";
  progress.removeAttribute("value");
  const finish = (problem: string | null): void => {
    for (const part of PARTS) if (byId(part).ariaBusy === "true") replace(part);
    byId("result").dataset.running = "false";
    fill(byId("problem"), problem && capitalised(problem));
  };
  engine.call("solve", question, { onNotice: show }).then((fault) => {
    finish(fault?.message ?? null);
    onVerdict(fault?.parameter ?? null);
  }, unlessCancelled(finish));
}

function replace(part: string, ...children: (Node | string)[]): void {
  fill(byId(part), ...children);
  byId(part).ariaBusy = "false";
}

function show(finding: Finding): void {
  if ("progress" in finding) {
    progress.value = finding.progress;
  } else if ("lines" in finding) {
    fill(byId("problem"));
    replace("answer", ...finding.lines.map((line) => element("div", {}, line)));
  } else if ("figures" in finding) {
    replace("figures", ...finding.figures.map(({ title, svg }) => figure(title, svg)));
  } else if ("solutions" in finding) {
    const rows = finding.solutions.map((solution) => solutionRow(solution, finding.programInput));
    replace("solutions", table(["Solver", "Answer", "Verdict"], [["native", finding.nativeAnswer, ""], ...rows]));
  } else {
    replace("check", badge(finding.agrees, finding.agrees === null ? "skipped" : "check"), " ", finding.check);
  }
}

/** As an image, an SVG can run nothing. */
function figure(title: string, svg: string): HTMLElement {
  const source = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const download = element("a", { href: source, download: `${title}.svg` }, "Download");
  return element(
    "figure",
    { class: "card" },
    element("img", { src: source, alt: title }),
    element("figcaption", {}, download),
  );
}

function badge(isGood: boolean | null, text: string): HTMLElement {
  return element("span", { class: `badge ${isGood === null ? "" : isGood ? "good" : "bad"}` }, text);
}

function solutionRow({ name, answer, verdict, reason, isFailure }: Solution, input: string): (Node | string)[] {
  const link = element("a", { title: "Open it in the playground" }, name);
  // Without its link the name is plain text, which is all there is to say.
  playgroundLink(name, input).then(
    (address) => (link.href = address),
    () => undefined,
  );
  const remark = element("small", { class: "muted" }, reason && ` ${reason}`);
  return [
    link,
    answer,
    element("span", {}, badge(verdict === "agrees" || (isFailure ? false : null), verdict), remark),
  ];
}

let examples: Promise<Example[]> | undefined;

async function playgroundLink(file: string, input: string): Promise<string> {
  examples ??= fetch(new URL("examples.json", import.meta.url)).then(
    (response) => response.json() as Promise<Example[]>,
  );
  const example = (await examples).find(({ name }) => `${name}.ret` === file);
  if (!example) throw new Error(`${file} is not bundled`);
  return `../${await toFragment({ ...BLANK, program: example.program, cases: example.cases, input })}`;
}
