// Northcott's game against the perfect strategy. The user is Left.

import { unlessCancelled } from "../engine/engine.ts";
import { button, byId, element, fill, onClick, setAvailable } from "../page/dom.ts";
import { capitalised } from "../page/words.ts";
import { type Game, type Move, newEngine, type Plank, type Question, type Values } from "./protocol.ts";

export class NorthcottGame {
  private readonly engine = newEngine();
  private start: Values = {};
  /** Each position in which it was the user's turn, the present one last. */
  private history: Game[] = [];
  /** The one space that the Tab key stops on. */
  private cursor = { plank: 1, space: 0 };

  constructor() {
    onClick("new-game", () => this.begin());
    onClick("undo", () => {
      if (this.history.length > 1) this.history.pop();
      this.draw("Your move.");
    });
    onClick("hint", () => {
      const { hint, ending } = this.history.at(-1) ?? {};
      if (!ending) this.draw(hint ? `Try plank ${hint.plank}, space ${hint.to}.` : "No move wins from here.", hint);
    });
    byId("planks").addEventListener("keydown", (event) => this.moveCursor(event));
  }

  ask({ values }: Question): void {
    this.start = values;
    this.begin();
  }

  private begin(): void {
    this.history = [];
    this.cursor = { plank: 1, space: 0 };
    this.play(this.start, null);
  }

  private slide(plank: number, to: number): void {
    const game = this.history.at(-1);
    if (!game || game.ending) return;
    this.cursor = { plank, space: to };
    const planks = game.planks.map(({ length }) => length).join();
    this.play({ planks, position: game.planks.map(({ left, right }) => `${left}:${right}`).join() }, { plank, to });
  }

  private play(values: Values, slide: Omit<Move, "from"> | null): void {
    this.engine.call("play", { values, slide }).then(
      (game) => {
        this.history.push(game);
        const reply = game.reply
          ? `I play plank ${game.reply.plank}, from ${game.reply.from} to ${game.reply.to}. `
          : "";
        this.draw(reply + (game.ending ?? "Your move."));
      },
      unlessCancelled((message) => this.draw(`${capitalised(message)}.`)),
    );
  }

  private draw(status: string, hint?: Move | null): void {
    const game = this.history.at(-1);
    const hadFocus = byId("planks").contains(document.activeElement);
    const rows = game?.planks.map((plank, index) => this.row(plank, index + 1, game.reply, hint));
    fill(byId("planks"), ...(rows ?? []));
    fill(byId("game-status"), status);
    setAvailable(byId("undo"), this.history.length > 1);
    if (hadFocus) this.focusCursor();
  }

  private row({ length, left, right }: Plank, plank: number, reply: Move | null, hint?: Move | null): HTMLElement {
    const spaces = Array.from({ length }, (_, space) => {
      const soldier = space === left ? "left" : space === right ? "right" : undefined;
      const who = soldier && (soldier === "left" ? ", your soldier" : ", my soldier");
      return button(soldier?.charAt(0).toUpperCase() ?? String(space), () => this.slide(plank, space), {
        id: `space-${plank}-${space}`,
        "aria-label": `Plank ${plank}, space ${space}${who ?? ""}`,
        tabindex: plank === this.cursor.plank && space === this.cursor.space ? 0 : -1,
        "data-soldier": soldier,
        "data-hint": hint?.plank === plank && hint.to === space,
        "data-vacated": reply?.plank === plank && reply.from === space,
      });
    });
    return element(
      "div",
      { class: "plank" },
      element("span", { class: "muted" }, String(plank)),
      element("div", {}, ...spaces),
    );
  }

  private moveCursor(event: KeyboardEvent): void {
    const moves: Record<string, [number, number]> = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    const plank = this.cursor.plank + move[0];
    const length = this.history.at(-1)?.planks[plank - 1]?.length;
    if (length === undefined) return;
    byId(`space-${this.cursor.plank}-${this.cursor.space}`).tabIndex = -1;
    this.cursor = { plank, space: Math.max(0, Math.min(this.cursor.space + move[1], length - 1)) };
    this.focusCursor();
  }

  private focusCursor(): void {
    const space = byId(`space-${this.cursor.plank}-${this.cursor.space}`);
    space.tabIndex = 0;
    space.focus();
  }
}
