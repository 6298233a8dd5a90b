// What is marked in the texts of a step.

import type { Range as Placed } from "@codemirror/state";
import { Decoration, type DecorationSet, WidgetType } from "@codemirror/view";

import type { Excerpt, Match } from "../../generated/editor.ts";
import { element } from "../../page/dom.ts";
import type { Range } from "../protocol.ts";

/** The style sheet has this many colours for groups. */
const GROUP_COLOURS = 4;

/** Stands for what has no width: an empty match, a deletion, or a line feed. */
class Sign extends WidgetType {
  constructor(
    private readonly classes: string,
    private readonly text: string,
  ) {
    super();
  }

  override eq(other: Sign): boolean {
    return this.classes === other.classes && this.text === other.text;
  }

  override toDOM(): HTMLElement {
    return element("span", { class: `sign ${this.classes}`, "data-sign": this.text });
  }
}

export function groupClass(number: number): string {
  return `group group-${(number - 1) % GROUP_COLOURS}`;
}

/** Marks a range of the whole text, as far as the excerpt has it. */
function mark({ text, offset }: Excerpt, { start, end }: Range, classes: string, title: string): Placed<Decoration>[] {
  const [from, to] = [Math.max(start - offset, 0), Math.min(end - offset, text.length)];
  const sign = (shown: string, at: number): Placed<Decoration> =>
    Decoration.widget({ widget: new Sign(classes, shown), side: 1 }).range(at);
  if (from >= to) return from === to && start === end ? [sign("", from)] : [];
  const lineFeeds = [...text.slice(from, to).matchAll(/\n/g)].map(({ index }) => sign("¶", from + index));
  return [Decoration.mark({ class: classes, attributes: { title } }).range(from, to), ...lineFeeds];
}

export function matchMarks(excerpt: Excerpt, matches: Match[]): DecorationSet {
  // Alternate shades tell neighbouring matches apart.
  const whole = matches.flatMap(({ range }, index) =>
    mark(excerpt, range, `match match-${index % 2}`, `match ${index + 1}`),
  );
  const captured = matches.flatMap(({ groups }) =>
    groups.flatMap(({ number, name, captures }) =>
      captures.flatMap((capture) => mark(excerpt, capture, groupClass(number), `group ${name}`)),
    ),
  );
  // The table of matches has the groups' empty captures and line feeds, whose signs would only pile up here.
  return Decoration.set([...whole, ...captured.filter(({ from, to }) => from < to)], true);
}

export function changeMarks(excerpt: Excerpt, changes: Range[]): DecorationSet {
  const marks = changes.flatMap((range) =>
    mark(excerpt, range, range.start < range.end ? "change" : "deletion", "changed"),
  );
  return Decoration.set(marks, true);
}

export function lineMark({ text }: Excerpt, line: number): DecorationSet {
  const lines = text.split("\n");
  if (line > lines.length) return Decoration.none;
  const start = lines.slice(0, line - 1).reduce((length, earlier) => length + earlier.length + 1, 0);
  return Decoration.set(Decoration.line({ class: "cm-step-line" }).range(start));
}
