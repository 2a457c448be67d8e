// What the views ask the worker, which answers with the package make24.
import type { Tree as Line } from "make24/manual";

/** An expression with its value, and its parts. */
export type { Line };

/** Bad input, with the field at fault, or a search that reached a limit. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly field: string | null = null,
  ) {
    super(message);
  }
}

/** A puzzle as the address and the fields hold it. `rules` is as the command's --rules takes it. */
export interface Puzzle {
  cards: string;
  target: string;
  rules: string;
}

export interface Hand {
  cards: string[];
  target: string;
}

/** Rules as the engine writes them, and in words. */
export interface Stated {
  rules: string;
  words: string;
  /** The bounds that are part of them, which a proof rests on. It may be empty. */
  bounds: string;
  /** Whether they have unary steps or decimals. */
  hasGlyphs: boolean;
}

export interface Tree {
  cards: string[];
  value: string;
  /** The last step. A card has none, nor have joined cards. */
  step: string | null;
  parts: Tree[];
}

export interface Solution {
  line: Line;
  steps: Line[];
  tree: Tree;
}

export interface Nearest extends Solution {
  distance: string;
  /** Its value, if that is a fraction. */
  decimal: string | null;
}

export interface Solutions {
  count: number;
  shown: Solution[];
}

/** The slots of two cards, with an operator or "join" between them. */
export type Move = [number, string, number];

export interface Position {
  /** A card that was played leaves a gap, so that the others stay put. */
  tiles: ({ value: string; isResult: boolean } | null)[];
  taken: string[];
  /** What the last move led to: a win, the target beside cards that must still be used, or a dead end with one number. */
  outcome: "won" | "cards left over" | "missed" | null;
  solvable: boolean;
  /** The best move, with the slots of its cards. */
  hint: { text: string; isJoin: boolean; slots: number[] } | null;
  /** The move after which it could no longer be won. Of a join, the text is its result. */
  fatal: { text: string; isJoin: boolean } | null;
}

export interface Table {
  cards: string[];
  size: number;
  sample: string[];
  splits: [string[], string[]][];
}

/** What one split adds to a table. A large table has no counts. */
export interface Fill {
  worked: { pair: [string, string]; steps: { text: string; isRepeat: boolean }[] }[];
  counts: { results: number; added: number; size: number } | null;
}

export interface Timing {
  finished: boolean;
  work: number;
  seconds: number;
}

export interface Targets {
  lowest: number;
  highest: number;
}

export interface Game extends Targets {
  deck: string;
  size: number;
  rules: string;
  /** The two difficulties that part its levels. Without them, the engine takes a sample. */
  cuts?: number[];
  /** No card is above the largest step. */
  limitsCards?: boolean;
}

export interface Deal extends Game {
  level: string;
  seed: number;
  count: number;
  /** Each puzzle has exactly one solution. */
  single?: boolean;
  /** A target may be among the cards, and a plain sum may be hard. */
  keepsDull?: boolean;
}

export interface Dealt extends Hand {
  solution: Line | undefined;
}

/** Each question, with its request and its answer. */
export interface Questions {
  read: [Puzzle, Hand & Stated];
  level: [Puzzle & Game, string | null];
  solve: [Puzzle, Solution | null];
  nearest: [Puzzle, Nearest | null];
  solutions: [Puzzle & { limit: number }, Solutions];
  /** For each integer from 0 on. */
  simplest: [Puzzle & { highest: number }, (Line | null)[]];
  check: [Puzzle & { answer: string; moves: Move[] }, { correct: boolean; message: string }];
  position: [Puzzle & { moves: Move[] }, Position];
  deal: [Deal, Stated & { puzzles: Dealt[] }];
  reach: [Puzzle & Targets, number[]];
  tables: [Puzzle, Table[]];
  fill: [Puzzle, Fill[]];
  /** The pairs that trying every expression combines to find all the values. */
  enumeration: [Puzzle, number];
  compare: [Puzzle, Record<"enumerator" | "plain" | "tuned", Timing>];
}

export interface ToWorker {
  module: WebAssembly.Module;
  question: keyof Questions;
  request: unknown;
}

export type FromWorker = { progress: number | null } | { answer: unknown } | { error: string; field: string | null };
