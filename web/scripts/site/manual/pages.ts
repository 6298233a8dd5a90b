// The manual: the pages of docs/, in the order of the README's table.

import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { Marked, type Token, type Tokens } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

import type { Dialect } from "../../../src/generated/editor.ts";
import { DIST, PROJECT } from "../../paths.ts";
import { escape, link, writePage } from "../layout.ts";
import { NOTICES } from "../licences.ts";
import { exampleTable, sessionAsExamples, transcript } from "./blocks.ts";
import { examplesOf } from "./example.ts";
import { Session } from "./session.ts";

const DOCS = join(PROJECT, "docs");

/** On these pages the commands themselves are the subject. */
const ABOUT_THE_TERMINAL = ["command-line.md", "debugging.md", "sed.md"];

function toHtml(file: string, text: string): Promise<string> {
  const session = new Session();
  const showSession = ABOUT_THE_TERMINAL.includes(file) ? transcript : sessionAsExamples;
  const blocks = new Map<Token, string>();
  const markdown = new Marked(gfmHeadingId(), {
    async walkTokens(token) {
      if (token.type === "link") token.href = (token.href as string).replace(/^([\w.-]+)\.md\b/, "$1.html");
      if (token.type !== "code") return;
      const { lang = "", text } = token as Tokens.Code;
      const [tag, ...named] = lang.split(" ");
      const dialects = (named.length > 0 ? named : ["1.2"]) as Dialect[];
      if (tag === "console") blocks.set(token, await showSession(session.read(text)));
      if (tag === "example") blocks.set(token, await exampleTable(examplesOf(text, dialects)));
    },
    renderer: {
      code: (token) => blocks.get(token) ?? false,
      html: ({ text }) => (text.startsWith("<!--") ? "" : escape(text)),
      // It scrolls on a phone, since its text would be too small if it shrank.
      image: ({ href, text }) =>
        `<span class="picture" tabindex="0"><img src="${escape(href)}" alt="${escape(text)}"></span>`,
      // A link to a file of the repository has nowhere to go.
      link({ href, tokens }) {
        return href.startsWith("../") && this.parser.parseInline(tokens);
      },
    },
    // What scrolls sideways has to be within the keyboard's reach.
    hooks: { postprocess: (html) => html.replace(/<(pre|table)>/g, '<$1 tabindex="0">') },
  });
  return markdown.parse(text, { async: true });
}

export async function writeManual(): Promise<void> {
  const readme = readFileSync(join(PROJECT, "README.md"), "utf8");
  const contents = readme.slice(readme.indexOf("\n## Manual"));
  const rank = (file: string): number => contents.indexOf(`(docs/${file})`) >>> 0;
  const files = readdirSync(DOCS).filter((file) => file.endsWith(".md"));
  const pages = files
    .sort((one, other) => rank(one) - rank(other))
    .map((file) => {
      const text = readFileSync(join(DOCS, file), "utf8");
      return {
        file,
        address: file.replace(/md$/, "html"),
        title: /^# (.*)/.exec(text)?.[1]?.replaceAll("`", "") ?? file,
        text,
      };
    });

  for (const page of pages) {
    const navigation = [...pages, { address: `../${NOTICES}`, title: "Licences" }]
      .map((other) => link(other.address, other.title, other === page))
      .join("");
    const article = await toHtml(page.file, page.text);
    const content = `<div class="manual"><nav aria-label="Manual">${navigation}</nav><article>${article}</article></div>`;
    for (const address of page === pages[0] ? [page.address, "index.html"] : [page.address]) {
      writePage({ path: `manual/${address}`, section: "Manual", title: `${page.title} · Retina`, content });
    }
  }
  cpSync(join(DOCS, "images"), join(DIST, "manual/images"), { recursive: true });
}
