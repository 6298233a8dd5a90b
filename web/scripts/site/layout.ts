// The frame that every page has.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { DIST, WEB } from "../paths.ts";

const SECTIONS = { Playground: "", Puzzles: "puzzles/", Manual: "manual/" };

export interface Page {
  /** Within the site. */
  path: string;
  section: keyof typeof SECTIONS;
  title: string;
  content: string;
  script?: string;
}

export function escape(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A file of pages/, with HTML put in for each `{{name}}`. */
export function template(name: string, slots: Record<string, string> = {}): string {
  return readFileSync(join(WEB, "pages", `${name}.html`), "utf8").replace(/{{(\w+)}}/g, (_, slot: string) => {
    const html = slots[slot];
    if (html === undefined) throw new Error(`nothing for {{${slot}}} in ${name}.html`);
    return html;
  });
}

export function link(address: string, text: string, isCurrent: boolean): string {
  return `<a href="${escape(address)}"${isCurrent ? ' aria-current="true"' : ""}>${escape(text)}</a>`;
}

/** Addresses are relative, so that the site works from any folder. */
export function writePage({ path, section, title, content, script }: Page): void {
  const root = path.includes("/") ? "../" : "./";
  const navigation = Object.entries(SECTIONS).map(([name, folder]) => link(root + folder, name, name === section));
  const html = template("layout", {
    root,
    title: escape(title),
    navigation: navigation.join(""),
    content,
    script: script ? `<script type="module" src="${root}assets/${script}.js"></script>` : "",
  });
  mkdirSync(dirname(join(DIST, path)), { recursive: true });
  writeFileSync(join(DIST, path), html);
}
