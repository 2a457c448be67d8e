// Questions about one puzzle.
import { InputError, quoted } from "./errors.js";
import { Expression, expressionOf, type Written } from "./expression.js";
import { type Cards, cardsText, type Fraction, fractionOf, numberText, type Numeric } from "./numbers.js";
import { ask, given, type Options } from "./options.js";

/** An expression for the target, or `null` as a proof that there is none. */
export function solve(cards: Cards, target: Numeric = 24, options: Options = {}): Expression | null {
  return expressionOf(JSON.parse(ask(options, (asker) => asker.solve(cardsText(cards), numberText(target)))) as Written | null);
}

/** Yes or no, without the cost of an expression. */
export function solvable(cards: Cards, target: Numeric = 24, options: Options = {}): boolean {
  return ask(options, (asker) => asker.solvable(cardsText(cards), numberText(target)));
}

/** A solution, or else an expression for the closest value. `null` only if the cards make no value at all. */
export function nearest(cards: Cards, target: Numeric = 24, options: Options = {}): Expression | null {
  return expressionOf(JSON.parse(ask(options, (asker) => asker.nearest(cardsText(cards), numberText(target)))) as Written | null);
}

export interface SolutionsOptions extends Options {
  /** Which solutions count as the same; `ideas` by default. */
  distinct?: "ideas" | "formulas";
  limit?: number;
}

/** The distinct solutions, the simplest first, for up to eleven cards. `total` counts those beyond a `limit` too. */
export function solutions(cards: Cards, target: Numeric = 24, options: SolutionsOptions = {}): Expression[] & { readonly total: number } {
  const { distinct = "ideas", limit = Infinity, ...others } = given(options);
  if (!(limit >= 0)) throw new InputError(`limit must be a number from 0 up, not ${quoted(limit)}`);
  const json = ask(others, (asker) => asker.solutions(cardsText(cards), numberText(target), String(distinct), limit));
  const [total, first] = JSON.parse(json) as [number, Written[]];
  return Object.defineProperty(first.map((written) => Expression.written(written)), "total", { value: total }) as Expression[] & { total: number };
}

/** The difficulty, or `null` if there is no solution. */
export function rate(cards: Cards, target: Numeric = 24, options: Options = {}): number | null {
  return ask(options, (asker) => asker.rate(cardsText(cards), numberText(target))) ?? null;
}

export interface Grade {
  correct: boolean;
  /** Such as `correct`, `wrong_value` or `unreadable`. */
  verdict: string;
  /** Such as `uses 5 twice; the hand has one`. */
  message: string;
  value: Fraction | null;
}

/** Grades an answer, as a person or a language model wrote it. With `strict`, only an `<answer>` tag counts. */
export function check(answer: string | Pick<Expression, "text"> | null, cards: Cards, target: Numeric = 24, options: Options & { strict?: boolean } = {}): Grade {
  const { strict = false, ...others } = given(options);
  // A model's reply may be null, which is no fault of the caller's.
  const text = typeof answer === "object" ? (answer ?? { text: "" }).text : answer;
  if (typeof text !== "string") throw new TypeError(`expected the answer as a string or an Expression, not ${quoted(answer)}`);
  const json = ask(others, (asker) => asker.check(text, cardsText(cards), numberText(target), strict));
  const { correct, verdict, message, value } = JSON.parse(json) as Omit<Grade, "value"> & { value: string | null };
  return { correct, verdict, message, value: value === null ? null : fractionOf(value) };
}

export type Method = "enumerator" | "plain" | "tuned";

export interface Run {
  method: Method;
  status: "solved" | "unsolvable" | "counted" | "unknown";
  expression: Expression | null;
  /** The number of values, if those were asked for. */
  count: number | null;
  /** The pairs of values that were combined. */
  work: number;
  seconds: number;
}

/** A run of each method, for the target or, with `values`, for all the values. Each has the whole time limit. */
export function compare(cards: Cards, target: Numeric = 24, options: Options & { values?: boolean; methods?: readonly Method[] } = {}): Run[] {
  const { values = false, methods = ["enumerator", "plain", "tuned"], ...others } = given(options);
  const hand = cardsText(cards);
  return methods.map((method) => {
    const json = ask(others, (asker) => asker.run(String(method), hand, values ? undefined : numberText(target)));
    const run = JSON.parse(json) as Omit<Run, "expression"> & { expression: Written | null };
    return { ...run, expression: expressionOf(run.expression) };
  });
}

/** Reads a hand as every call does. */
export function parseCards(cards: Cards, options: Options = {}): Fraction[] {
  return (JSON.parse(ask(options, (asker) => asker.cards(cardsText(cards)))) as string[]).map(fractionOf);
}

/** Reads a number as every call does. */
export function parseNumber(number: Numeric, options: Options = {}): Fraction {
  return fractionOf(ask(options, (asker) => asker.number(numberText(number))));
}
