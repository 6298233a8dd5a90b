// For a stage that makes a new text rather than work in place, the two texts can only be compared.

import { diff } from "@codemirror/merge";

import type { Excerpt } from "../../generated/editor.ts";
import type { Range } from "../protocol.ts";

/** After this long a diff settles for a coarser result. */
const DIFF_MS = 50;

/** Places in the text after. An empty one is a deletion. */
export function differences(before: Excerpt, after: Excerpt): Range[] {
  const found = diff(before.text, after.text, { timeout: DIFF_MS });
  // Once a text has grown or shrunk, excerpts that are cut at the same offset end differently.
  const isCut = [before, after].some(({ text, offset, length }) => offset + text.length < length);
  const real = isCut && found.length > 1 && found.at(-1)?.toB === after.text.length ? found.slice(0, -1) : found;
  return real.map(({ fromB, toB }) => ({ start: after.offset + fromB, end: after.offset + toB }));
}
