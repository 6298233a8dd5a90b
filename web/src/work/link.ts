// Work in a link's fragment. docs/playground.md gives the format, which every later release must open.

import { BLANK, readWork, type Work } from "./work.ts";

const LARGEST_UNPACKED = 16 << 20;

/** Firefox opens no longer address, and Chromium only twice as much. */
export const LONGEST_USABLE_LINK = 1 << 20;

export async function toFragment(work: Work): Promise<string> {
  const changed = Object.entries(work).filter(([key, value]) => value !== BLANK[key as keyof Work]);
  const json = new Blob([JSON.stringify(Object.fromEntries(changed))]);
  if (json.size > LARGEST_UNPACKED) throw new Error("this work is too large for a link, which holds 16 MiB");
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `#v1=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export function holdsWork(fragment: string): boolean {
  return /^#v\d+=/.test(fragment);
}

export async function fromFragment(fragment: string): Promise<Work> {
  // Whatever follows the data, such as the full stop of a sentence, is not part of it.
  const data = /^#v1=([\w-]*)/.exec(fragment)?.[1];
  if (data === undefined) throw new Error("this link was made by a later release of the playground");
  try {
    const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    return readWork(JSON.parse(await unpack(packed)));
  } catch (cause) {
    throw cause instanceof RangeError ? cause : new Error("this link is cut short or damaged", { cause });
  }
}

async function unpack(packed: Uint8Array<ArrayBuffer>): Promise<string> {
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const chunks = [];
  let length = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    length += read.value.length;
    if (length > LARGEST_UNPACKED) {
      await reader.cancel();
      throw new RangeError("this link unpacks to more than the limit of 16 MiB");
    }
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}
