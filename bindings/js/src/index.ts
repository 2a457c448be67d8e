// An exact engine for the 24 game, Countdown and their relatives.
export { IllegalMove, InputError, LimitError } from "./errors.js";
export { Expression, type Step, type Tree } from "./expression.js";
export { Game, type Hints, type Move } from "./game.js";
export { generate, type GenerateOptions, type Puzzle, type Range } from "./generate.js";
export { type Cards, type Exact, Fraction, type Numeric } from "./numbers.js";
export { describeRules, type Options, type Progress, type Rules, type Unary } from "./options.js";
export { check, compare, type Grade, type Method, nearest, parseCards, parseNumber, rate, type Run, solutions, type SolutionsOptions, solvable, solve } from "./questions.js";
export { expressions, reachable, type Table, tables, type ValuesOptions, ways } from "./values.js";
