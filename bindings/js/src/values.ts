// Questions about all the values of a hand.
import { type Asker, Wanted } from "../generated/engine.js";
import { Expression, type Written } from "./expression.js";
import { type Cards, cardsText, Fraction, fractionOf, numberText, type Numeric } from "./numbers.js";
import { ask, type Options } from "./options.js";

/** The narrower, the less work. */
export interface ValuesOptions extends Options {
  integers?: boolean;
  min?: Numeric;
  max?: Numeric;
}

function askAbout<T>(cards: Cards, options: ValuesOptions, question: (asker: Asker, wanted: Wanted) => T): T {
  const { integers = false, min, max, ...others } = options;
  const [lowest, highest] = [min, max].map((end) => (end === undefined ? undefined : numberText(end)));
  return ask(others, (asker) => question(asker, new Wanted(cardsText(cards), integers, lowest, highest)));
}

/** The engine gives two words for each number, or two zeros for the next long one. */
function fractionsOf(words: BigInt64Array, asker: Asker): Fraction[] {
  const long = asker.takeLongValues().reverse();
  const fractions: Fraction[] = [];
  for (let place = 0; place < words.length; place += 2) {
    const denominator = words[place + 1] as bigint;
    fractions.push(denominator === 0n ? fractionOf(long.pop() as string) : new Fraction(words[place] as bigint, denominator));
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
  return Array.from({ length: numbers.length / 2 }, (_, place) => ({
    value: numbers[2 * place] as Fraction,
    ways: (numbers[2 * place + 1] as Fraction).numerator,
  }));
}

/** An expression for each value, ascending by value. The `simplest` takes longer. */
export function expressions(cards: Cards, options: ValuesOptions & { simplest?: boolean } = {}): Expression[] {
  const { simplest = false, ...others } = options;
  const json = askAbout(cards, others, (asker, wanted) => asker.expressions(wanted, simplest));
  return (JSON.parse(json) as Written[]).map((written) => new Expression(written));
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
  const { sample = 0, ...others } = options;
  const json = ask(others, (asker) => asker.tables(cardsText(cards), Math.min(Math.max(sample, 0), 2 ** 31)));
  const listed = JSON.parse(json) as { cards: string[]; count: number; sample: string[] }[];
  return listed.map((table) => ({ cards: table.cards.map(fractionOf), count: table.count, sample: table.sample.map(fractionOf) }));
}
