// Northcott's game against the perfect strategy. The user is Left.

import { unlessCancelled } from "../engine/engine.ts";
import type { Game, Move, Plank, Slide } from "../generated/puzzles.ts";
import { button, byId, element, fill, onClick, setAvailable } from "../page/dom.ts";
import { fieldsOf, load, store } from "../page/storage.ts";
import { sentence } from "../page/words.ts";
import { newEngine, type Values } from "./protocol.ts";

const STORAGE_KEY = "puzzle.northcott.game";

export class NorthcottGame {
  private readonly engine = newEngine();
  /** The replies are always the same, so the start and the user's moves are the whole game. */
  private start: Values = {};
  private slides: Slide[] = [];
  private game?: Game;
  /** The one space that the Tab key stops on. */
  private cursor = { plank: 1, space: 0 };

  /** `onPosition` hears of each position that comes up, and of a start that gives no board. */
  constructor(private readonly onPosition: (position: Values) => void) {
    onClick("new-game", () => this.play([]));
    onClick("undo", () => this.play(this.slides.slice(0, -1)));
    onClick("hint", () => {
      const hint = this.game?.hint;
      const status = hint
        ? `Try plank ${hint.plank}, space ${hint.to}.`
        : "No move wins from here, unless I slip, and I never do.";
      this.draw(status, hint);
    });
    byId("planks").addEventListener("keydown", (event) => this.moveCursor(event));
    this.draw("");
  }

  /** Takes up this tab's game again, if it had the same start. */
  setUp(start: Values): void {
    this.start = start;
    this.game = undefined;
    this.cursor = { plank: 1, space: 0 };
    this.play(storedSlides(start) ?? []);
  }

  private slide(plank: number, to: number): void {
    if (!this.game || this.game.ending) return;
    this.cursor = { plank, space: to };
    this.play([...this.slides, { plank, to }]);
  }

  private play(slides: Slide[]): void {
    this.engine.call("play", { start: this.start, slides }).then(
      (game) => {
        this.slides = slides;
        this.game = game;
        // Trying other planks does not cost the game in hand, until a move is made on them.
        if (slides.length > 0 || storedSlides(this.start))
          store("sessionStorage", STORAGE_KEY, { start: this.start, slides });
        const { reply, ending, position } = game;
        const answer = reply ? `I play plank ${reply.plank}, from ${reply.from} to ${reply.to}. ` : "";
        this.draw(answer + (ending ?? "Your move."));
        this.onPosition(position);
      },
      unlessCancelled((message) => {
        if (this.game) {
          this.draw(sentence(message));
        } else if (slides.length > 0) {
          this.play([]);
        } else {
          this.draw(`There is no board to play on. ${sentence(message)}`);
          this.onPosition(this.start);
        }
      }),
    );
  }

  private draw(status: string, hint?: Move | null): void {
    const { game } = this;
    const hadFocus = byId("planks").contains(document.activeElement);
    const rows = game?.planks.map((plank, index) => this.row(plank, index + 1, game.reply, hint));
    fill(byId("planks"), ...(rows ?? []));
    fill(byId("game-status"), status);
    setAvailable(byId("hint"), game !== undefined && !game.ending);
    for (const id of ["undo", "new-game"]) setAvailable(byId(id), game !== undefined && this.slides.length > 0);
    if (hadFocus && game) this.focusCursor();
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
    const length = this.game?.planks[plank - 1]?.length;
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

/** The module refuses moves that are illegal or malformed. */
function storedSlides(start: Values): Slide[] | undefined {
  const stored = fieldsOf(load("sessionStorage", STORAGE_KEY));
  const isSame = JSON.stringify(stored.start) === JSON.stringify(start);
  return isSame && Array.isArray(stored.slides) ? (stored.slides as Slide[]) : undefined;
}
