// What the view Explore draws.
import * as make24 from "make24/manual";
import type { Fill, Puzzle, Questions, Table, Targets, Timing } from "../protocol";
import { ascending } from "./fractions";
import { askedOf } from "./request";

type Cards = make24.Fraction[];

const SHOWN_VALUES = 12;
const WORKED_PAIRS = 2;
/** Beyond this, counting the repeats would keep the reader waiting. */
const MOST_PAIRS = 5_000;
const RACE_SECONDS = 3;

export function reach(request: Puzzle & Targets): number[] {
  const { cards, options } = askedOf(request);
  return make24.reachable(cards, { ...options, integers: true, min: request.lowest, max: request.highest }).map(Number);
}

function smallerFirst(a: Cards, b: Cards): number {
  return a.length - b.length || (a.map((card, place) => ascending(card, b[place] ?? card)).find(Boolean) ?? 0);
}

/** The different ways to part some cards in two. */
function splitsOf(cards: Cards, options: make24.Options): [Cards, Cards][] {
  const { inOrder } = make24.describeRules(options);
  const side = (mask: number): Cards => cards.filter((_, place) => (mask >> place) & 1);
  const splits = new Map<string, [Cards, Cards]>();
  for (let mask = 1; mask < 2 ** cards.length - 1; mask = inOrder ? 2 * mask + 1 : mask + 1) {
    const sides: [Cards, Cards] = [side(mask), side(~mask)];
    if (!inOrder) sides.sort(smallerFirst);
    splits.set(sides.join(" | "), sides);
  }
  return [...splits.values()].sort(([a], [b]) => smallerFirst(a, b));
}

/** The table of each different subset, with its splits. The page asks only about small hands. */
export function tables(puzzle: Puzzle): Table[] {
  const { cards, options } = askedOf(puzzle);
  return make24.tables(cards, { ...options, sample: SHOWN_VALUES }).map((table) => ({
    cards: table.cards.map(String),
    size: table.count,
    sample: table.sample.map(String),
    splits: splitsOf(table.cards, options).map(([left, right]) => [left.map(String), right.map(String)]),
  }));
}

/** The legal steps on two values: the moves of a game with just those. */
function stepsOn(pair: Cards, rules: string): make24.Step[] {
  try {
    return new make24.Game(pair, 0, { rules, join: false }).moves();
  } catch (error) {
    // A value may be longer than a card can be.
    if (error instanceof make24.InputError) return [];
    throw error;
  }
}

/** What each split adds to the table of all the cards, with its first pairs worked out. */
export function fill(puzzle: Puzzle): Fill[] {
  const { cards, options } = askedOf(puzzle);
  const valuesOf = (side: Cards): Cards => make24.reachable(side, { ...options, use: "all" });
  const splits = splitsOf(cards, options).map(([left, right]) => [valuesOf(left), valuesOf(right)] as const);
  const isCounted = splits.reduce((pairs, [left, right]) => pairs + left.length * right.length, 0) <= MOST_PAIRS;
  const table = new Set<string>();
  return splits.map(([left, right]) => {
    const most = isCounted ? Infinity : WORKED_PAIRS;
    const pairs = left.slice(0, most).flatMap((a) => right.slice(0, most).map((b) => [a, b])).slice(0, most);
    const before = table.size;
    const worked = pairs.map((pair) => ({
      pair: pair.map(String) as [string, string],
      steps: stepsOn(pair, puzzle.rules).map(({ text, result }) => {
        const isRepeat = table.has(String(result));
        table.add(String(result));
        return { text, isRepeat };
      }),
    }));
    const results = worked.reduce((sum, { steps }) => sum + steps.length, 0);
    return { worked: worked.slice(0, WORKED_PAIRS), counts: isCounted ? { results, added: table.size - before, size: table.size } : null };
  });
}

export function enumeration(puzzle: Puzzle): number {
  const { cards, options } = askedOf(puzzle);
  // For a target that cannot be made, the enumerator tries every expression and stores nothing.
  let missed = 1;
  while (make24.solvable(cards, missed, options)) missed = 2 * missed + 1;
  return make24.compare(cards, missed, { ...options, methods: ["enumerator"] })[0]?.work ?? 0;
}

export function compare(puzzle: Puzzle): Questions["compare"][1] {
  const { cards, target, options } = askedOf(puzzle);
  const runs = make24.compare(cards, target, { ...options, timeLimit: RACE_SECONDS });
  const timings = runs.map(({ method, status, work, seconds }): [string, Timing] => [method, { finished: status !== "unknown", work, seconds }]);
  return Object.fromEntries(timings) as Questions["compare"][1];
}
