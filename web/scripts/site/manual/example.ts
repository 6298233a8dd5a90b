// The `example` blocks of the manual. tests/docs/example.rs defines their notation, and holds them to the interpreter.

import type { Dialect } from "../../../src/generated/editor.ts";
import type { Work } from "../../../src/work/work.ts";

export interface Example {
  /** One program, or the same in several dialects. */
  works: (Pick<Work, "program" | "input"> & Partial<Work>)[];
  /** What is said of it: any of these, if chance decides. With none, the run fails. */
  outputs: string[];
  /** The heading of `outputs`, if they are a tool's and not the program's. */
  tool?: "Findings" | "Explanation" | "Steps";
  remark?: string;
}

const ARROW = "  →  ";

export function examplesOf(block: string, dialects: Dialect[]): Example[] {
  const rows = block.split("\n").filter((row) => row !== "");
  const examples: Example[] = [];
  let earlierRows: string[][] = [];
  let input = "";
  // With several dialects, the first row labels their columns.
  for (const row of rows.slice(dialects.length > 1 ? 1 : 0)) {
    const [cells = [], result] = row.split(ARROW).map(columns);
    const newInput = cells[dialects.length];
    if (newInput !== undefined) [earlierRows, input] = [[], newInput.replaceAll("¶", "\n")];
    if (!result) {
      earlierRows.push(cells);
      continue;
    }
    const [output = "", ...remark] = result;
    const outputs = output === "(error)" ? [] : output.replaceAll("¶", "\n").split(" or ");
    const works = dialects.map((dialect, column) => {
      return { program: [...earlierRows, cells].map((line) => line[column]).join("\n"), input, dialect };
    });
    examples.push({ works, outputs, remark: remark.join(" ") });
  }
  return examples;
}

function columns(text: string): string[] {
  const cells = text.split("  ").map((cell) => cell.trim());
  return cells.filter((cell) => cell !== "").map((cell) => cell.replaceAll("∅", "").replaceAll("␣", " "));
}
