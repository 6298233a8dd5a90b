// The bundled programs, as the editor's examples.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import type { Example } from "../../src/editor/open.ts";
import { ASSETS, PROJECT } from "../paths.ts";

const PROGRAMS = join(PROJECT, "programs");

/** The first sentence of its comments. Only the published programs have none. */
function summary(program: string): string {
  const comments = [...program.matchAll(/^## (.*)/gm)].map(([, comment]) => comment).join(" ");
  return /^.*?[.?](?= |$)/.exec(comments)?.[0] ?? "As published in its write-up.";
}

export function bundledExamples(): Example[] {
  const files = readdirSync(PROGRAMS, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ret"));
  const read = (file: string): string | undefined =>
    existsSync(join(PROGRAMS, file)) ? readFileSync(join(PROGRAMS, file), "utf8") : undefined;
  const examples = files.map((file) => ({
    name: basename(file, ".ret"),
    summary: summary(read(file) ?? ""),
    program: read(file) ?? "",
    input: read(file.replace(/ret$/, "in")),
    cases: read(file.replace(/ret$/, "toml")) ?? "",
  }));
  return examples.sort((one, other) => one.name.localeCompare(other.name, "en"));
}

export function writeExamples(): void {
  writeFileSync(join(ASSETS, "examples.json"), JSON.stringify(bundledExamples()));
}
