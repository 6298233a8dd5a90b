// The manual: the pages of docs/, in the order of the README's table.

import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

import { DIST, PROJECT } from "../paths.ts";
import { escape, link, writePage } from "./layout.ts";

const DOCS = join(PROJECT, "docs");

const markdown = new Marked(gfmHeadingId(), {
  walkTokens(token) {
    if (token.type === "link") token.href = (token.href as string).replace(/^([\w.-]+)\.md\b/, "$1.html");
  },
  renderer: {
    html: ({ text }) => (text.startsWith("<!--") ? "" : escape(text)),
    // A link to a file of the repository has nowhere to go.
    link({ href, tokens }) {
      return href.startsWith("../") && this.parser.parseInline(tokens);
    },
  },
  // What scrolls sideways has to be within the keyboard's reach.
  hooks: { postprocess: (html) => html.replace(/<(pre|table)>/g, '<$1 tabindex="0">') },
});

export function writeManual(): void {
  const readme = readFileSync(join(PROJECT, "README.md"), "utf8");
  const contents = readme.slice(readme.indexOf("\n## Manual"));
  const rank = (file: string): number => contents.indexOf(`(docs/${file})`) >>> 0;
  const files = readdirSync(DOCS).filter((file) => file.endsWith(".md"));
  const pages = files
    .sort((one, other) => rank(one) - rank(other))
    .map((file) => {
      const text = readFileSync(join(DOCS, file), "utf8");
      return {
        address: file.replace(/md$/, "html"),
        title: /^# (.*)/.exec(text)?.[1]?.replaceAll("`", "") ?? file,
        text,
      };
    });

  for (const page of pages) {
    const navigation = pages.map((other) => link(other.address, other.title, other === page)).join("");
    const article = markdown.parse(page.text, { async: false });
    const content = `<div class="manual"><nav aria-label="Manual">${navigation}</nav><article>${article}</article></div>`;
    for (const address of page === pages[0] ? [page.address, "index.html"] : [page.address]) {
      writePage({ path: `manual/${address}`, section: "Manual", title: `${page.title} · Retina`, content });
    }
  }
  cpSync(join(DOCS, "images"), join(DIST, "manual/images"), { recursive: true });
}
