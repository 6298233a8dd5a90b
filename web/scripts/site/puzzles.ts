// A page for each puzzle, and their index.

import { escape, link, template, writePage } from "./layout.ts";

interface Puzzle {
  /** As `retina solve` has it. */
  name: string;
  title: string;
  origin: string;
  statement: string;
  /** Its section of the manual, if that is not its name. */
  anchor?: string;
  /** Whether pages/ has something to play with under its name. */
  hasToy?: true;
}

export const PUZZLES: Puzzle[] = [
  {
    name: "passwords",
    title: "Passwords",
    origin: "Advent of Code 2020, day 2",
    statement:
      "Each line has two numbers, a letter and a password. By rule 1 the letter's count lies between the numbers. " +
      "By rule 2 the letter stands at exactly one of those two positions. How many lines pass?",
  },
  {
    name: "octopus",
    title: "Octopuses",
    origin: "Advent of Code 2021, day 11",
    statement:
      "In each step every octopus gains 1 in energy. One that passes 9 flashes, gives 1 to its neighbours and drops " +
      "to 0. How many flashes are there, and when do all flash together?",
    hasToy: true,
  },
  {
    name: "northcott",
    title: "Northcott's game",
    origin: "Nim in disguise",
    statement:
      "Each plank holds one soldier of each side. A turn slides one of yours any distance either way, but not onto " +
      "or past the enemy. Whoever cannot move loses. Can you beat the perfect strategy?",
    anchor: "northcotts-game",
    hasToy: true,
  },
  {
    name: "submarine",
    title: "Submarine",
    origin: "A hunt without end",
    statement:
      "A submarine moves along a line, and you know neither where it started nor its velocity. You drop one bomb in " +
      "each turn. Can you be sure to hit it? And in a plane?",
  },
  {
    name: "digits",
    title: "Digits",
    origin: "OEIS A292683",
    statement:
      "Which numbers are divisible by what is left of them without their first digit? 125 is one: 25 divides it.",
  },
  {
    name: "resistors",
    title: "Resistors",
    origin: "After xkcd 356",
    statement: "Every edge of an infinite honeycomb is a resistor of 1 ohm. What is the resistance between two nodes?",
  },
  {
    name: "raptors",
    title: "Raptors",
    origin: "xkcd 135",
    statement:
      "You stand at the centre of a triangle with a velociraptor at each corner, one of them wounded. They always " +
      "head for you, and you run in a straight line. Which heading keeps you alive longest?",
  },
];

export function writePuzzles(): void {
  for (const { name, title, origin, statement, anchor = name, hasToy } of PUZZLES) {
    const others = PUZZLES.map((other) => link(`${other.name}.html`, other.title, other.name === name));
    const content = `<nav class="pills" aria-label="Puzzles">${others.join("")}</nav>
      <div class="intro">
        <h1>${escape(title)} <small class="muted">${escape(origin)}</small></h1>
        <p>${escape(statement)} ${link(`../manual/puzzles.html#${anchor}`, "How it is solved", false)}</p>
      </div>
      ${template("puzzle", { name, toy: hasToy ? template(name) : "" })}`;
    writePage({
      path: `puzzles/${name}.html`,
      section: "Puzzles",
      title: `${title} · Retina`,
      content,
      script: "puzzle",
    });
  }
  const cards = PUZZLES.map(
    ({ name, title, origin, statement }) => `<li class="card">
      <h2>${link(`${name}.html`, title, false)}</h2>
      <p class="muted">${escape(origin)}</p>
      <p>${escape(statement)}</p>
    </li>`,
  );
  const content = `<div class="intro">
      <h1>Puzzles</h1>
      <p>Seven puzzles, on the same solvers as <code>retina solve</code>. Four also have solutions in Retina.</p>
    </div>
    <ul class="gallery">${cards.join("")}</ul>`;
  writePage({ path: "puzzles/index.html", section: "Puzzles", title: "Puzzles · Retina", content });
}
