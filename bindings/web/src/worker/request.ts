// From what was typed into the page's fields to what the package takes.
import { describeRules, type Fraction, InputError, type Options, parseCards, parseNumber } from "make24/manual";
import { type FromWorker, type Puzzle, Refusal, type Stated } from "../protocol";

export interface Asked {
  cards: Fraction[];
  target: Fraction;
  options: Options;
}

/** Blames bad input on a field. */
export function inField<T>(field: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new Refusal(error.message, field) : error;
  }
}

export function optionsOf(rules: string): Options {
  // The largest step is typed, and so has a field of its own.
  for (const [word] of rules.matchAll(/max-step=\S*/g)) inField("max-step", () => describeRules({ rules: word }));
  inField("rules", () => describeRules({ rules }));
  // The page has a stop button in place of a time limit.
  return { rules, timeLimit: Infinity, onProgress: ({ fraction }) => postMessage({ progress: fraction } satisfies FromWorker) };
}

export function askedOf({ cards, target, rules }: Puzzle): Asked {
  const options = optionsOf(rules);
  if (!cards.trim()) throw new Refusal("type some cards, such as 3 3 8 8", "cards");
  if (!target.trim()) throw new Refusal("type a target, such as 24", "target");
  return { cards: inField("cards", () => parseCards(cards, options)), target: inField("target", () => parseNumber(target, options)), options };
}

export function stated(options: Options): Stated {
  const { text, words, bounds, hasGlyphs } = describeRules(options);
  return { rules: text, words, bounds: bounds ?? "", hasGlyphs };
}
