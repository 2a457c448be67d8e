// A game in progress.
import { Board } from "../generated/engine.js";
import { IllegalMove, InputError, native, quoted } from "./errors.js";
import { type Expression, expressionOf, type RawStep, type Step, stepOf, type Written } from "./expression.js";
import { type Cards, cardsText, type Exact, exactOf, numberText, type Numeric } from "./numbers.js";
import { ask, type Options } from "./options.js";

/** A step on the numbers at some places, which are counted from 0. */
export interface Move extends Step {
  places: number[];
  /** Its text, with its places where those matter. */
  withPlaces: string;
}

export interface Hints {
  solvable: boolean;
  /** Every move that keeps it solvable, the best first. */
  moves: Move[];
  /** The move after which it could no longer be won, counted from 1. */
  fatalStep: number | null;
}

type RawMove = RawStep & Pick<Move, "places" | "withPlaces">;

const moveOf = (raw: RawMove): Move => Object.assign(stepOf(raw), { places: raw.places, withPlaces: raw.withPlaces });
const movesOf = (json: string): Move[] => (JSON.parse(json) as RawMove[]).map(moveOf);

export class Game {
  readonly #board: Board;
  readonly #options: Options;

  /** The limits are those of each call of `hints`. */
  constructor(cards: Cards, target: Numeric = 24, options: Options = {}) {
    this.#board = ask(options, (asker) => new Board(asker, cardsText(cards), numberText(target)));
    this.#options = { ...options };
  }

  /** The numbers on the table. A result takes the earlier place of its two. */
  get numbers(): Exact[] {
    return (JSON.parse(this.#board.numbers()) as string[]).map(exactOf);
  }

  get played(): Move[] {
    return movesOf(this.#board.played());
  }

  get isWon(): boolean {
    return this.#board.isWon();
  }

  /** The moves as one expression, once it is won. */
  get solution(): Expression | null {
    return expressionOf(JSON.parse(this.#board.solution()) as Written | null);
  }

  /** Every legal move. */
  moves(): Move[] {
    return movesOf(this.#board.moves());
  }

  /** Plays a text such as `8 / 3`, one of the `moves`, or `{ op: "/", places: [2, 0] }`. Throws an `IllegalMove`. */
  play(move: string | Move | Pick<Move, "op" | "places">): Move {
    const play = (): string => {
      if (typeof move === "string") return this.#board.playText(move);
      if (!Array.isArray(move?.places)) throw new TypeError(`expected a move such as "8 / 3" or { op: "/", places: [2, 0] }, not ${quoted(move)}`);
      // Only its text says where a decimal has its point.
      if (move.op === "decimal" && "withPlaces" in move) return this.#board.playText(move.withPlaces);
      if ("operands" in move && move.op !== "join" && move.operands.map(numberText).join() !== move.places.map((place) => this.numbers[place]).join()) {
        throw new IllegalMove(`${move.text} is a move of another position`, "wrong_cards");
      }
      if (!move.places.every((place) => place === place >>> 0)) throw new InputError(`places are numbers from 0 up, and cannot be ${quoted(move.places)}`);
      return this.#board.playAt(String(move.op), Uint32Array.from(move.places));
    };
    return moveOf(JSON.parse(native(play)) as RawMove);
  }

  /** Takes back the last move, if there is one. */
  undo(): Move | null {
    const move = JSON.parse(this.#board.undo()) as RawMove | null;
    return move && moveOf(move);
  }

  hints(): Hints {
    const hints = JSON.parse(ask(this.#options, (asker) => this.#board.hints(asker))) as Omit<Hints, "moves"> & { moves: RawMove[] };
    return { ...hints, moves: hints.moves.map(moveOf) };
  }
}
