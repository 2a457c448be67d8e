// The options that every call takes.
import { Asker } from "../generated/engine.js";
import { InputError, native, quoted } from "./errors.js";
import { numberText } from "./numbers.js";

export type Unary = "sqrt" | "factorial" | "double-factorial" | "negate";

export interface Progress {
  seconds: number;
  /** The pairs of values that have been combined. */
  work: number;
  /** From 0 to 1, where that is known. */
  fraction: number | null;
}

export interface Options {
  /** `classic`, `countdown`, `tchisla`, `four-fours` or `year-game`. The other rules override it. */
  rules?: string;
  use?: "all" | "any";
  steps?: "any" | "integer" | "whole" | "natural";
  /** Among `+-*\/^`. */
  ops?: string;
  maxStep?: number | bigint | string;
  inOrder?: boolean;
  join?: boolean;
  faces?: 10 | "rank";
  unary?: readonly Unary[];
  decimals?: "none" | "point" | "repeating";
  maxDigits?: number;
  zeroPower?: boolean;
  /** In seconds; 60 by default. */
  timeLimit?: number;
  /** In bytes; 512 MB by default. */
  memoryLimit?: number;
  /** Called about ten times a second. What it throws stops the search, and comes out of the call. */
  onProgress?: (progress: Progress) => void;
}

const RULES = ["use", "steps", "ops", "maxStep", "inOrder", "join", "faces", "unary", "decimals", "maxDigits", "zeroPower"];
const OTHERS = ["rules", "timeLimit", "memoryLimit", "onProgress"];

/**
 * The options that have a value. `null` is none.
 * @internal
 */
export function given<T extends Options>(options: T): T {
  if (typeof options !== "object" || Array.isArray(options)) throw new TypeError(`expected options such as { rules: "countdown" }, not ${quoted(options)}`);
  return Object.fromEntries(Object.entries(options ?? {}).filter(([, value]) => value !== undefined && value !== null)) as T;
}

function wordFor(name: string, value: unknown): string {
  if (name === "unary" && String(value) === "") return "none";
  return (typeof value === "number" ? numberText(value) : String(value)).replace(/\s/g, "");
}

/** The rules as the engine reads them, such as `countdown max-step=100`. */
function rulesText(options: Options): string {
  let text = options.rules ?? "classic";
  if (typeof text !== "string") throw new TypeError(`rules must be a string such as "countdown", not ${quoted(text)}`);
  for (const [name, value] of Object.entries(options)) {
    if (RULES.includes(name)) {
      text += ` ${name.replace(/[A-Z]/, "-$&")}=${wordFor(name, value)}`;
    } else if (!OTHERS.includes(name)) {
      throw new TypeError(`there is no option ${name}`);
    }
  }
  return text;
}

function positive(name: string, amount: number | undefined): number | undefined {
  if (amount === undefined || (typeof amount === "number" && amount > 0)) return amount;
  throw new InputError(`${name} must be a positive number, not ${quoted(amount)}`);
}

/**
 * Puts a question to the engine under some options.
 * @internal
 */
export function ask<T>(asked: Options, question: (asker: Asker) => T): T {
  const options = given(asked);
  const { timeLimit, memoryLimit, onProgress } = options;
  const thrown: unknown[] = [];
  // An exception must not pass through the engine's frames, as their memory would never be freed.
  const report = (seconds: number, work: number, fraction?: number): boolean => {
    try {
      onProgress?.({ seconds, work, fraction: fraction ?? null });
    } catch (error) {
      thrown.push(error);
    }
    return thrown.length === 0;
  };
  const limits = [positive("timeLimit", timeLimit), positive("memoryLimit", memoryLimit)] as const;
  const asker = native(() => new Asker(rulesText(options), ...limits, onProgress && { report }));
  try {
    const answer = native(() => question(asker));
    if (thrown.length === 0) return answer;
  } catch (error) {
    thrown.push(error);
  } finally {
    asker.free();
  }
  throw thrown[0];
}

export interface Rules {
  /** As `rules` takes them. */
  text: string;
  /** As a player is told them. */
  words: string;
  /** The bounds that "no solution" and a list of values rest on, if there are any. */
  bounds: string | null;
  /** Whether they have unary steps or decimals. */
  hasGlyphs: boolean;
  use: "all" | "any";
  steps: "any" | "integer" | "whole" | "natural";
  ops: string;
  maxStep: string | null;
  inOrder: boolean;
  join: boolean;
  unary: Unary[];
  decimals: "none" | "point" | "repeating";
  maxDigits: number;
  zeroPower: boolean;
}

/** The rules that some options make. */
export function describeRules(options: Options = {}): Rules {
  return JSON.parse(ask(options, (asker) => asker.rules())) as Rules;
}
