// A page for each puzzle, and their index.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { marked } from "marked";

import { WEB } from "../paths.ts";
import { escape, link, template, writePage } from "./layout.ts";

/** As `retina solve` has them. */
export const PUZZLES = ["passwords", "octopus", "northcott", "submarine", "digits", "resistors", "raptors"];

const OF_PROGRAMS = `A row that ends in <code>.ret</code> is a program in Retina, run on the same question and held to
  that answer. Its name opens it in the playground.`;

interface Puzzle {
  name: string;
  title: string;
  origin: string;
  /**
   * HTML, by heading. `Answer` is what holds whatever is entered, `Solvers` explains the rows of its Retina solutions,
   * and `Absent` says why there are none.
   */
  sections: Partial<Record<"Question" | "Answer" | "Idea" | "Solvers" | "Absent", string>>;
}

function read(name: string): Puzzle {
  const [head = "", ...parts] = readFileSync(join(WEB, "pages/puzzles", `${name}.md`), "utf8").split(/^## (.*)/m);
  const [title = "", origin = ""] = head.slice("# ".length).trim().split("\n\n");
  const sections = parts.flatMap((heading, index) =>
    index % 2 === 0 ? [[heading, marked.parse(parts[index + 1] ?? "", { async: false })] as const] : [],
  );
  return { name, title, origin, sections: Object.fromEntries(sections) };
}

function card(heading: string, content: string, extra = ""): string {
  return `<section class="card"><div class="bar"><h2>${heading}</h2>${extra}</div>${content}</section>`;
}

/** What stands before the form, and what after it. */
function arrange({ name, sections }: Puzzle): Record<"lead" | "toy" | "solvers", string> {
  const progress = '<span class="spacer"></span><progress id="progress" aria-label="Solving"></progress>';
  const verdict = `${sections.Answer ?? ""}<p id="problem" class="problem" role="alert"></p>`;
  const found = '<div id="answer" class="answer" tabindex="0" role="status"></div>';
  const solvers = template("puzzles/solvers", {
    rows: sections.Solvers ? `${OF_PROGRAMS} ${sections.Solvers.replace(/<\/?p>/g, "")}` : "",
    absent: sections.Absent ?? "",
  });
  if (name === "northcott") {
    // Every solver would give the move away.
    const summary = "<summary>Show the winning moves on the board as it stands</summary>";
    const moves = card("Solvers", `<details>${summary}${found}${solvers}</details>`, progress);
    return { lead: card("Answer", verdict) + template("puzzles/northcott") + moves, toy: "", solvers: "" };
  }
  const toy = name === "octopus" ? template("puzzles/octopus") : "";
  return { lead: card("Answer", verdict + found, progress), toy, solvers: card("Solvers", solvers) };
}

export function writePuzzles(): void {
  const puzzles = PUZZLES.map(read);
  for (const puzzle of puzzles) {
    const { name, title, origin, sections } = puzzle;
    const content = template("puzzles/puzzle", {
      ...arrange(puzzle),
      name,
      navigation: puzzles.map((other) => link(`${other.name}.html`, other.title, other === puzzle)).join(""),
      title: escape(title),
      origin: escape(origin),
      question: sections.Question ?? "",
      idea: sections.Idea ?? "",
      anchor: name === "northcott" ? "northcotts-game" : name,
    });
    writePage({
      path: `puzzles/${name}.html`,
      section: "Puzzles",
      title: `${title} · Retina`,
      content,
      script: "puzzle",
    });
  }
  const cards = puzzles.map(
    ({ name, title, origin, sections }) => `<li class="card">
      <h2>${link(`${name}.html`, title, false)}</h2>
      <p class="muted">${escape(origin)}</p>
      ${sections.Question ?? ""}
    </li>`,
  );
  const content = `<div class="statement">
      <h1>Puzzles</h1>
      <p>Seven puzzles, each with its answer, the idea behind it, and a solver that runs in your browser on any figures
      that you enter. Four also have solutions written in Retina.</p>
    </div>
    <ul class="gallery">${cards.join("")}</ul>`;
  writePage({ path: "puzzles/index.html", section: "Puzzles", title: "Puzzles · Retina", content });
}
