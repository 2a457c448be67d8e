// The questions that the engine answers. `engine/src/answers.rs` is the other side.

/** A puzzle as the address and the fields hold it. An empty `use` or `steps` follows `rules`. */
export interface Puzzle {
  cards: string;
  target: string;
  rules: string;
  use: string;
  steps: string;
}

export interface Hand {
  cards: string[];
  target: string;
}

export interface Tree {
  cards: string[];
  value: string;
  parts: Tree[];
}

export interface Solution {
  text: string;
  steps: string[];
  tree: Tree;
  distance: string;
}

export interface Solutions {
  count: number;
  shown: Solution[];
}

export interface Position {
  taken: string[];
  result: string | null;
  solvable: boolean;
  next: string[];
  fatalStep: number | null;
}

export interface Table {
  cards: string[];
  size: number;
  sample: string[];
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

export interface Deal extends Targets {
  deck: string;
  size: number;
  rules: string;
  easiest: number;
  hardest: number;
  seed: number;
  count: number;
}

/** Each question, with its request and its answer. */
export interface Questions {
  read: [Puzzle, Hand];
  solve: [Puzzle, Solution | null];
  nearest: [Puzzle, Solution | null];
  solutions: [Puzzle & { limit: number }, Solutions];
  check: [Puzzle & { answer: string }, { correct: boolean; message: string }];
  position: [Puzzle & { taken: string[] }, Position];
  deal: [Deal, (Hand & { solution: string })[]];
  reach: [Puzzle & Targets, number[]];
  tables: [Puzzle, Table[]];
  compare: [Puzzle, { dp: Timing; enumerator: Timing }];
}

export interface ToWorker {
  module: WebAssembly.Module;
  question: keyof Questions;
  request: unknown;
}

export type FromWorker = { progress: number | null } | { answer: unknown } | { error: string; field: string | null };
