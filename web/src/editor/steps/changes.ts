// Finds what a stage has changed, from its texts and its matches.

import { diff } from "@codemirror/merge";

import type { Excerpt, Range, Step } from "../protocol.ts";

/** After this long a diff settles for a coarser result. */
const DIFF_MS = 50;

/** Ranges of the excerpt `after`. An empty one is a deletion. */
export function changes({ before, matches }: Step, after: Excerpt): Range[] {
  const isWhole = before.text.length === before.length && after.text.length === after.length;
  const areAllListed = matches !== null && !matches.searched && matches.listed.length === matches.count;
  const ranges = matches?.listed.map(({ range }) => range) ?? [];
  return (
    (isWhole && areAllListed ? replacements(before.text, ranges, after.text) : undefined) ?? differences(before, after)
  );
}

/**
 * What took the place of the matches, if the text between them is still there.
 * A plain diff is no good at this: in a run of one character, it finds a change anywhere.
 */
function replacements(before: string, matches: Range[], after: string): Range[] | undefined {
  const [first, last] = [matches[0], matches.at(-1)];
  if (!first || !last) return undefined;
  const end = after.length - (before.length - last.end);
  if (!after.startsWith(before.slice(0, first.start)) || !after.endsWith(before.slice(last.end))) return undefined;

  const found: Range[] = [];
  let [oldStart, start] = [first.start, first.start];
  for (const [index, match] of matches.entries()) {
    const next = matches[index + 1];
    // Matches that touch are taken as one.
    if (next && next.start <= match.end) continue;
    const between = next ? before.slice(match.end, next.start) : "";
    const old = before.slice(oldStart, match.end);
    const kept = after.startsWith(old + between, start) ? start + old.length : after.indexOf(between, start);
    const stop = next ? kept : end;
    if (stop < start) return undefined;
    if (after.slice(start, stop) !== old) found.push({ start, end: stop });
    [oldStart, start] = [match.end + between.length, stop + between.length];
  }
  return found;
}

function differences(before: Excerpt, after: Excerpt): Range[] {
  const found = diff(before.text, after.text, { timeout: DIFF_MS }).map(({ fromB, toB }) => ({
    start: fromB,
    end: toB,
  }));
  // Once a text has grown or shrunk, excerpts that are cut at the same offset end differently.
  const isCut = [before, after].some(({ text, offset, length }) => offset + text.length < length);
  return isCut && found.length > 1 && found.at(-1)?.end === after.text.length ? found.slice(0, -1) : found;
}
