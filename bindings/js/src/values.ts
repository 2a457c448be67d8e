// Questions about all the values of a hand.
import { type Asker, Wanted } from "../generated/engine.js";
import { Expression, type Written } from "./expression.js";
import { type Cards, cardsText, Fraction, fractionOf, numberText, type Numeric } from "./numbers.js";
import { ask, given, type Options } from "./options.js";

/** The narrower, the less work. */
export interface ValuesOptions extends Options {
  integers?: boolean;
  min?: Numeric;
  max?: Numeric;
}

function askAbout<T>(cards: Cards, options: ValuesOptions, question: (asker: Asker, wanted: Wanted) => T): T {
  const { integers = false, min, max, ...others } = given(options);
  const [lowest, highest] = [min, max].map((end) => (end === undefined ? undefined : numberText(end)));
  return ask(others, (asker) => question(asker, new Wanted(cardsText(cards), integers, lowest, highest)));
}

/** Most of a long list's time goes to the collector. Sharing the small bigints halves that. */
const SHARED_BELOW = 2 ** 14;
const shared = new Array<bigint | undefined>(2 * SHARED_BELOW);

function bigintOf(integer: number): bigint {
  return Math.abs(integer) < SHARED_BELOW ? (shared[integer + SHARED_BELOW] ??= BigInt(integer)) : BigInt(integer);
}

/** The engine gives two words for each number, or two zeros for the next long one. */
function fractionsOf(words: Float64Array, asker: Asker): Fraction[] {
  const long = asker.takeLongValues().reverse();
  const fractions = new Array<Fraction>(words.length / 2);
  for (let place = 0; place < fractions.length; place++) {
    const numerator = words[2 * place] as number;
    const denominator = words[2 * place + 1] as number;
    fractions[place] = denominator === 0 ? fractionOf(long.pop() as string) : Fraction.inLowestTerms(bigintOf(numerator), bigintOf(denominator));
  }
  return fractions;
}

/** Every value that the cards can make, ascending. */
export function reachable(cards: Cards, options: ValuesOptions = {}): Fraction[] {
  return askAbout(cards, options, (asker, wanted) => fractionsOf(asker.values(wanted), asker));
}

/** How many expressions make each value, ascending by value. Equal cards count as different ones. */
export function ways(cards: Cards, options: ValuesOptions = {}): { value: Fraction; ways: bigint }[] {
  const numbers = askAbout(cards, options, (asker, wanted) => fractionsOf(asker.ways(wanted), asker));
  const values = numbers.filter((_, place) => place % 2 === 0);
  return values.map((value, place) => ({ value, ways: (numbers[2 * place + 1] as Fraction).numerator }));
}

/** An expression for each value, ascending by value. The `simplest` takes longer. */
export function expressions(cards: Cards, options: ValuesOptions & { simplest?: boolean } = {}): Expression[] {
  const { simplest = false, ...others } = given(options);
  const json = askAbout(cards, others, (asker, wanted) => asker.expressions(wanted, simplest));
  return (JSON.parse(json) as Written[]).map((written) => Expression.written(written));
}

export interface Table {
  cards: Fraction[];
  /** How many values they make when all of them are used. */
  count: number;
  /** Some of those, evenly spread. */
  sample: Fraction[];
}

/** The DP's table for each different subset of the cards, the smallest first, with at most `sample` of its values. */
export function tables(cards: Cards, options: Options & { sample?: number } = {}): Table[] {
  const { sample = 0, ...others } = given(options);
  const json = ask(others, (asker) => asker.tables(cardsText(cards), Math.min(Math.max(sample, 0), 2 ** 31)));
  const listed = JSON.parse(json) as { cards: string[]; count: number; sample: string[] }[];
  return listed.map((table) => ({ cards: table.cards.map(fractionOf), count: table.count, sample: table.sample.map(fractionOf) }));
}
