import { messageOf } from "../engine/engine.ts";
import { byId, debounce, fill } from "../page/dom.ts";
import { capitalised } from "../page/words.ts";
import { solve } from "./answer.ts";
import { PuzzleForm } from "./form.ts";
import { NorthcottGame } from "./northcott.ts";
import { OctopusCavern } from "./octopus.ts";
import { newEngine } from "./protocol.ts";

const puzzle = byId("question").dataset.puzzle ?? "";
const toy = puzzle === "northcott" ? new NorthcottGame() : puzzle === "octopus" ? new OctopusCavern() : undefined;

try {
  const { parameters, sample } = await newEngine().call("form", { puzzle });
  const ask = (): void => {
    solve(form.question, (parameter) => form.markInvalid(parameter));
    toy?.ask(form.question);
  };
  const form = new PuzzleForm(puzzle, parameters, sample, debounce(200, ask));
  ask();
} catch (error) {
  fill(byId("problem"), capitalised(messageOf(error)));
}
