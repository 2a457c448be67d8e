// Sets of puzzles.
import { InputError, quoted } from "./errors.js";
import { type Expression, expressionOf, type Written } from "./expression.js";
import { type Cards, cardsText, type Fraction, fractionOf, numberText, type Numeric } from "./numbers.js";
import { ask, given, type Options } from "./options.js";

/** One number, or the first and the last. */
export type Range = Numeric | readonly [Numeric, Numeric];

export interface GenerateOptions extends Options {
  /** A range such as `1..13`, which is the default, `cards`, `countdown`, `krypto`, or a list such as `1,1,2,3`. */
  deck?: string;
  /** 4 by default. */
  size?: Range;
  /** 24 by default. */
  target?: Range;
  /** The same seed gives the same puzzles as in the command and in Python; 0 by default. */
  seed?: number | bigint;
  split?: "train" | "test";
  /** Also the puzzles that need no step. */
  trivial?: boolean;
  /** The share of puzzles that have no solution. */
  unsolvable?: number;
  difficulty?: Range;
  /** How many distinct solutions each has. */
  solutions?: Range;
  /** `false` leaves out the difficulty, which is faster. */
  rated?: boolean;
  exclude?: Iterable<{ cards: Cards; target: Numeric }>;
}

export interface Puzzle {
  cards: Fraction[];
  target: Fraction;
  solution: Expression | null;
  difficulty: number | null;
}

interface RawPuzzle {
  cards: string[];
  target: string;
  solution: Written | null;
  difficulty: number | null;
}

const isCount = (number: number): boolean => Number.isSafeInteger(number) && number >= 0;

function ends(name: string, range: Range | undefined, fits: (end: number) => boolean): number[] | undefined {
  if (range === undefined) return undefined;
  const texts = (Array.isArray(range) ? (range as Numeric[]) : [range as Numeric, range as Numeric]).map(numberText);
  const both = texts.map((text) => (text.trim() ? Number(text) : NaN));
  if (both.length !== 2 || !both.every(fits)) throw new InputError(`${name} cannot be ${quoted(range)}: give a number, or the first and the last`);
  // JSON has no infinity.
  return both.map((end: number) => Math.max(Math.min(end, Number.MAX_VALUE), -Number.MAX_VALUE));
}

/** So many distinct puzzles. */
export function generate(count: number, options: GenerateOptions = {}): Puzzle[] {
  const { deck = "1..13", size, target, seed = 0, split, trivial = false, unsolvable = 0, difficulty, solutions, rated = true, exclude = [], ...others } = given(options);
  if (!isCount(count)) throw new InputError(`the count must be a whole number, not ${quoted(count)}`);
  if (!/^\d+$/.test(numberText(seed)) || BigInt(seed) >= 2n ** 64n) throw new InputError(`the seed must be a whole number of up to 64 bits, not ${seed}`);
  if (!Number.isFinite(unsolvable)) throw new InputError(`the share of unsolvable puzzles must be from 0 to 1, not ${quoted(unsolvable)}`);
  const request = {
    deck: String(deck),
    size: ends("size", size, isCount),
    target: ends("target", target, Number.isSafeInteger),
    seed: String(seed),
    split: split === undefined ? undefined : String(split),
    trivial: Boolean(trivial),
    unsolvable,
    difficulty: ends("difficulty", difficulty, (end) => !Number.isNaN(end)),
    solutions: ends("solutions", solutions, (end) => isCount(end) || end === Infinity),
    rated: Boolean(rated),
    exclude: Array.from(exclude, (puzzle) => [cardsText(puzzle.cards), numberText(puzzle.target)]),
  };
  const puzzles = JSON.parse(ask(others, (asker) => asker.generate(count, JSON.stringify(request)))) as RawPuzzle[];
  return puzzles.map((puzzle) => ({
    cards: puzzle.cards.map(fractionOf),
    target: fractionOf(puzzle.target),
    solution: expressionOf(puzzle.solution),
    difficulty: puzzle.difficulty,
  }));
}
