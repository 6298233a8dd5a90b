// The bundled programs, as the editor's examples.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import type { Example } from "../../src/editor/examples.ts";
import { ASSETS, PROJECT } from "../paths.ts";

const PROGRAMS = join(PROJECT, "programs");

/** These are kept as their author wrote them, so they have no comments to say this. */
const PUBLISHED: Record<string, Pick<Example, "summary" | "flaw">> = {
  "passwords-1": {
    summary: "Password policies, rule 1, as published in its write-up.",
    flaw:
      "It counts a blank line as valid, so an input that ends in a newline gives one too many. It can also stumble " +
      "on characters outside a to z. passwords-1-robust gets all of these right.",
  },
  "passwords-2": {
    summary: "Password policies, rule 2, as published in its write-up.",
    flaw:
      "It goes wrong when a position is past the end of the password: it accepts “1-9 z: moon”. It can also stumble " +
      "on characters outside a to z. passwords-2-robust gets all of these right.",
  },
};

/** The first sentence of its comments. */
function summary(program: string): string {
  const comments = [...program.matchAll(/^## (.*)/gm)].map(([, comment]) => comment).join(" ");
  return /^.*?[.?](?= |$)/.exec(comments)?.[0] ?? "";
}

export function bundledExamples(): Example[] {
  const files = readdirSync(PROGRAMS, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ret"));
  const read = (file: string): string | undefined =>
    existsSync(join(PROGRAMS, file)) ? readFileSync(join(PROGRAMS, file), "utf8") : undefined;
  const examples = files.map((file): Example => ({
    name: basename(file, ".ret"),
    summary: summary(read(file) ?? ""),
    program: read(file) ?? "",
    input: read(file.replace(/ret$/, "in")),
    cases: read(file.replace(/ret$/, "toml")) ?? "",
    ...PUBLISHED[basename(file, ".ret")],
  }));
  const rank = ({ flaw }: Example): number => (flaw ? 1 : 0);
  return examples.sort((one, other) => rank(one) - rank(other) || one.name.localeCompare(other.name, "en"));
}

export function writeExamples(): void {
  writeFileSync(join(ASSETS, "examples.json"), JSON.stringify(bundledExamples()));
}
