// Work as a file, for when it fits neither a link nor the browser's storage. It holds the JSON that a link does.

import { element } from "../page/dom.ts";
import { fieldsOf } from "../page/storage.ts";
import { readWork, type Work } from "./work.ts";

export function saveAsFile(work: Work): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify({ retinaPlayground: 1, ...work })]));
  element("a", { href, download: "retina-work.json" }).click();
  // The browser may first ask where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function fromFile(file: Blob): Promise<Work> {
  const stored: unknown = await new Response(file).json().catch(() => null);
  if (fieldsOf(stored).retinaPlayground !== 1) throw new Error("this is not a whole file of this playground's work");
  return readWork(stored);
}
