// Examples and transcripts as HTML, with the links that open them in the editor.

import { toFragment } from "../../../src/work/link.ts";
import { BLANK } from "../../../src/work/work.ts";
import { escape } from "../layout.ts";
import type { Example } from "./example.ts";
import type { Command } from "./session.ts";

export async function exampleTable(examples: Example[]): Promise<string> {
  const { works = [], tool = "Output" } = examples[0] ?? {};
  const programs = works.map(({ dialect = "" }) => (works.length > 1 ? `Retina ${dialect}` : "Program"));
  const headings = [...programs, "Input", tool];
  const rows = await Promise.all(examples.map((example) => row(example, headings)));
  const head = headings.map((heading) => `<th scope="col">${heading}</th>`).join("");
  const texts = examples.flatMap(({ works, outputs }) => [...works.map(({ program }) => program), ...outputs]);
  const isWide = texts.some((text) => /.{24}/.test(text));
  return `<table class="samples${isWide ? " wide" : ""}" style="--parts: ${headings.length}">
    <thead><tr>${head}<td></td></tr></thead><tbody>${rows.join("")}</tbody></table>`;
}

async function row(example: Example, headings: string[]): Promise<string> {
  const { works, outputs, remark = "" } = example;
  const cells = [
    ...works.map(({ header, program }) => text("code", header ? `${header}\n${program}` : program)),
    text("kbd", works[0]?.input ?? ""),
    outputs.map((output) => text("samp", output)).join("<i>or</i>") || "<i>an error</i>",
  ];
  const parts = cells.map((cell, index) => `<td data-part="${headings[index] ?? ""}">${cell}</td>`).join("");
  return `<tr class="example">${parts}<td><span>${escape(remark)}</span>${await openers(example)}</td></tr>`;
}

/** A session for a reader who may have no terminal: its examples, with the commands one click away. */
export async function sessionAsExamples(commands: Command[]): Promise<string> {
  const examples = commands.flatMap(({ example }) => example ?? []);
  const isComplete = commands.every(({ example, isSetup }) => example ?? isSetup);
  if (examples.length === 0 || !isComplete) return transcript(commands);
  const typed = escape(commands.map(({ typed, printed }) => `${typed}\n${printed}`).join(""));
  const terminal = `<details><summary>The same in a terminal</summary><pre><code>${typed}</code></pre></details>`;
  return `<div class="session">${await exampleTable(examples)}${terminal}</div>`;
}

export async function transcript(commands: Command[]): Promise<string> {
  const parts = commands.map(async ({ typed, printed, example }) => {
    const shown = `<pre><code>${escape(typed)}</code>\n<samp>${escape(printed.replace(/\n$/, ""))}</samp></pre>`;
    return example ? `<div class="example">${shown}${await openers(example)}</div>` : `<div>${shown}</div>`;
  });
  return `<div class="transcript">${(await Promise.all(parts)).join("")}</div>`;
}

async function openers({ works, tool }: Example): Promise<string> {
  const links = works.map(async (work) => {
    const address = `../${await toFragment({ ...BLANK, ...work })}`;
    const label = works.length > 1 ? `Open ${work.dialect ?? ""}` : "Open";
    return `<a class="open" href="${address}" data-shows="${tool ?? "Output"}" title="Open it in the playground">${label}</a>`;
  });
  return (await Promise.all(links)).join("");
}

/** Each line is an element, so that the style sheet can point out an empty one. So are the spaces at a line's ends. */
function text(tag: string, content: string): string {
  const line = (plain: string): string =>
    `<span>${escape(plain).replace(/ +$|^ +(?=\S*$)/g, "<mark>$&</mark>")}</span>`;
  return `<${tag}>${content === "" ? "" : content.split("\n").map(line).join("\n")}</${tag}>`;
}
