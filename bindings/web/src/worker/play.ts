// The moves and answers of a game.
import * as make24 from "make24/manual";
import { type Move, type Position, type Puzzle, Refusal } from "../protocol";
import { type Asked, askedOf } from "./request";

type Played = Puzzle & { moves: Move[] };

/** A game as the page lays it out: a card that was played leaves a gap, so that the others stay put. */
interface Board {
  game: make24.Game;
  /** For each number on the table, its slot and whether it is the result of a step. */
  slots: { slot: number; isResult: boolean }[];
}

function boardOf({ cards, target, options }: Asked, moves: Move[]): Board {
  const game = new make24.Game(cards, target, options);
  const slots = cards.map((_, slot) => ({ slot, isResult: false }));
  const placeOf = (wanted: number): number => {
    const place = slots.findIndex(({ slot }) => slot === wanted);
    if (place < 0) throw new Refusal("that card is no longer there");
    return place;
  };
  for (const [first, op, second] of moves) {
    const places = [placeOf(first), placeOf(second)];
    game.play({ op, places });
    // The result lands on the second card. The numbers that are gone end at the later place.
    const gone = slots.length - game.numbers.length;
    slots[Math.min(...places)] = { slot: second, isResult: op !== "join" };
    slots.splice(Math.max(...places) + 1 - gone, gone);
  }
  return { game, slots };
}

/** What the last move led to. A target that was dealt as a card wins only when it is typed. */
function outcomeOf(game: make24.Game, target: make24.Fraction): Position["outcome"] {
  const last = game.played.at(-1);
  if (!last) return null;
  if (String(last.result) === String(target)) return game.isWon ? "won" : "cards left over";
  return game.numbers.length === 1 ? "missed" : null;
}

export function position(request: Played): Position {
  const asked = askedOf(request);
  const { game, slots } = boardOf(asked, request.moves);
  const { numbers, played } = game;
  const { solvable, moves, fatalStep } = game.hints();
  const tiles: Position["tiles"] = asked.cards.map(() => null);
  slots.forEach(({ slot, isResult }, place) => (tiles[slot] = { value: String(numbers[place]), isResult }));
  const [best, fatal] = [moves[0], played[(fatalStep ?? 0) - 1]];
  return {
    tiles,
    taken: played.map(({ text }) => text),
    outcome: outcomeOf(game, asked.target),
    solvable,
    hint: best ? { text: best.text, isJoin: best.op === "join", slots: best.places.flatMap((place) => slots[place]?.slot ?? []) } : null,
    fatal: fatal ? { text: fatal.op === "join" ? String(fatal.result) : fatal.text, isJoin: fatal.op === "join" } : null,
  };
}

/** The table shows `1/3` as one number, so `8 ÷ 1/3` divides by it. */
function withFractionsBracketed(answer: string, numbers: string[]): string {
  const shown = new Set(numbers.filter((number) => number.includes("/")).map((number) => number.replace("-", "")));
  return answer.replace(/[\d/]*\d/g, (word) => (shown.has(word) ? `(${word})` : word));
}

/** A true claim of no solution has no value, and wins no game. */
const wins = ({ correct, value }: make24.Grade): boolean => correct && value !== null;

/** An answer may start from the cards as they were dealt, or from those on the table. */
export function check(request: Played & { answer: string }): { correct: boolean; message: string } {
  const asked = askedOf(request);
  const { cards, target, options } = asked;
  const { game } = boardOf(asked, request.moves);
  const taken = game.played.filter(({ op }) => op !== "join").map(({ text }) => text);
  const grade = make24.check(request.answer, cards, target, options);
  if (wins(grade) || taken.length === 0) return { correct: wins(grade), message: grade.message };

  const numbers = game.numbers.map(String);
  const answer = withFractionsBracketed(request.answer, numbers);
  const wentOn = make24.check([...taken, answer].join("\n"), cards, target, options);
  const fromTable = make24.check(answer, numbers, target, options);
  if (wins(wentOn) && wins(fromTable)) return { correct: true, message: wentOn.message };
  const isAboutTheTable = grade.verdict === "wrong_cards" && !wins(fromTable);
  const message = isAboutTheTable ? fromTable.message.replace("in the hand", "on the table").replace("the hand", "the table") : grade.message;
  return { correct: false, message };
}
