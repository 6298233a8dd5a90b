// The table that holds a puzzle's Retina solutions to the native solver.

import type { Example } from "../editor/examples.ts";
import type { Comparison, Solution } from "../generated/puzzles.ts";
import { badge, element, table } from "../page/dom.ts";
import { sentence } from "../page/words.ts";
import { toFragment } from "../work/link.ts";
import { BLANK } from "../work/work.ts";

export function solutionTable({ native, solutions, input }: Comparison): HTMLElement {
  const rows = solutions.map((solution) => row(solution, input));
  return rows.length > 0
    ? table(["Solver", "Answer", "Verdict"], [["native", native, ""], ...rows])
    : table(["Solver", "Answer"], [["native", native]]);
}

function row({ name, answer, verdict, reason, agrees }: Solution, input: string): (Node | string)[] {
  const link = element("a", { title: "Open it in the playground" }, name);
  // Without its link the name is plain text, which is all there is to say.
  playgroundLink(name, input).then(
    (address) => (link.href = address),
    () => undefined,
  );
  const remark = element("small", { class: "muted" }, reason && ` ${sentence(reason)}`);
  return [link, answer, element("span", {}, badge(agrees, verdict), remark)];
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
