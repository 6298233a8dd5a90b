// Shows one step.

import { Decoration, type DecorationSet, type EditorView, lineNumbers } from "@codemirror/view";

import type { Excerpt, Match, Stage, Step } from "../../generated/editor.ts";
import { byId, element, fill, table } from "../../page/dom.ts";
import { capitalised, counted, number } from "../../page/words.ts";
import { createViewer, reveal, showText } from "../code/text.ts";
import type { Range } from "../protocol.ts";
import { differences } from "./differences.ts";
import { changeMarks, groupClass, lineMark, matchMarks } from "./marks.ts";

const TABULATED_MATCHES = 50;
const TABULATED_CAPTURES = 20;
const LONGEST_QUOTE = 60;

const LOOP_ENDS: Record<string, string> = {
  unchanged: "the last round changed nothing",
  count: "it reached its count",
  condition: "its condition stopped it",
  chance: "chance stopped it",
};

type Section = "generated" | "before" | "searched" | "after";

export class StepView {
  private readonly viewers: Record<Section, EditorView> = {
    generated: createViewer("generated", "Generated program", lineNumbers()),
    before: createViewer("before", "Text before"),
    searched: createViewer("searched", "Searched text"),
    after: createViewer("after", "Text after"),
  };

  show(step: Step | undefined): void {
    byId("step").hidden = !step;
    if (!step) return;
    const { stage, around, generated, before, after, matches, outcome } = step;
    fill(byId("step-around"), ...around.map((outer) => element("li", {}, stageName(outer))));
    fill(
      byId("step-stage"),
      element("strong", {}, capitalised(stageName(stage))),
      " ",
      element("code", {}, step.source),
    );
    fill(byId("step-summary"), summary(step));

    const isInGenerated = stage.isGenerated && outcome !== "generated";
    this.showSection("generated", generated, (text) => (isInGenerated ? lineMark(text, stage.line) : Decoration.none));
    const searched = matches?.searched ?? null;
    this.showSection("before", before, (text) => matchMarks(text, searched ? [] : (matches?.listed ?? [])));
    this.showSection("searched", searched, (text) => matchMarks(text, matches?.listed ?? []));
    this.showSection("after", after, (text) => changeMarks(text, step.changes ?? differences(before, text)));
    fill(byId("matches"), matches?.listed[0] && matchTable(searched ?? before, matches.listed, matches.count));
  }

  private showSection(name: Section, excerpt: Excerpt | null, findMarks: (excerpt: Excerpt) => DecorationSet): void {
    byId(`${name}-section`).hidden = !excerpt;
    if (!excerpt) return;
    const marks = findMarks(excerpt);
    showText(this.viewers[name], excerpt.text, marks);
    reveal(this.viewers[name], marks.size ? marks.iter().from : 0);
    const { text, offset, length } = excerpt;
    const part = text.length < length ? `${number(offset)} to ${number(offset + text.length)} of ` : "";
    fill(byId(`${name}-length`), part + counted(length, "character"));
  }
}

function stageName({ stageType, line, isGenerated, round }: Stage): string {
  return `${stageType}, ${isGenerated ? "generated " : ""}line ${line}${round === null ? "" : `, round ${number(round)}`}`;
}

function summary({ outcome, loopEnd, matches, isChanged }: Step): string {
  if (outcome === "generated") return "It made this program, and will run it on the text before.";
  if (outcome === "failed") return "The run ends in this stage.";
  if (loopEnd)
    return `Ended after ${counted(loopEnd.rounds, "round")}: ${LOOP_ENDS[loopEnd.reason] ?? loopEnd.reason}.`;
  const found = matches ? `${counted(matches.count, "match", "matches")}. ` : "";
  return `${found}The text ${isChanged ? "changed" : "is unchanged"}.`;
}

function matchTable(excerpt: Excerpt, listed: Match[], count: number): HTMLElement {
  const shown = listed.slice(0, TABULATED_MATCHES);
  const rows = shown.map(({ range, groups }) => [
    `${number(range.start)}–${number(range.end)}`,
    quote(excerpt, range),
    element(
      "div",
      {},
      ...groups.map(({ number: group, name, captures }) =>
        element(
          "div",
          { class: "captures" },
          element("span", { class: groupClass(group) }, name),
          ...captures.slice(0, TABULATED_CAPTURES).map((capture) => quote(excerpt, capture)),
          captures.length > TABULATED_CAPTURES && "…",
        ),
      ),
    ),
  ]);
  const made = table(["Place", "Match", "Groups"], rows);
  if (shown.length < count) made.createCaption().append(`${number(shown.length)} of ${number(count)} matches`);
  return made;
}

function quote({ text, offset }: Excerpt, { start, end }: Range): HTMLElement {
  if (start === end) return element("span", { class: "muted" }, "empty");
  if (start < offset || start >= offset + text.length)
    return element("span", { class: "muted" }, "outside the excerpt");
  const shown = text.slice(start - offset, Math.min(end, start + LONGEST_QUOTE) - offset);
  return element("code", {}, shown.replaceAll("\n", "¶") + (shown.length < end - start ? "…" : ""));
}
