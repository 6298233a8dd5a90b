import { messageOf } from "../engine/engine.ts";
import { byId, debounce } from "../page/dom.ts";
import { AnswerPane } from "./answer.ts";
import { PuzzleForm } from "./form.ts";
import { NorthcottGame } from "./northcott.ts";
import { OctopusCavern } from "./octopus.ts";
import { newEngine } from "./protocol.ts";

const puzzle = byId("question").dataset.puzzle ?? "";
const answer = new AnswerPane(puzzle);

try {
  const form = new PuzzleForm(puzzle, await newEngine().call("form", puzzle));
  // In a game, the question is the position on the board.
  const game = puzzle === "northcott" ? new NorthcottGame((position) => answer.solve(form, position)) : undefined;
  const cavern = puzzle === "octopus" ? new OctopusCavern() : undefined;
  const ask = (): void => {
    cavern?.show(form.input);
    if (game) game.setUp(form.values);
    else answer.solve(form, form.values);
  };
  form.onChange(debounce(200, ask));
  answer.onResize(ask);
  ask();
} catch (error) {
  answer.fail(messageOf(error));
}
