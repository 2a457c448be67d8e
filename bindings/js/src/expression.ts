// An expression, with its value, its steps and its tree.
import { describe, working } from "../generated/engine.js";
import { native } from "./errors.js";
import { type Exact, exactOf, type Fraction, fractionOf } from "./numbers.js";

export interface Step {
  /** As `8 / 3 = 8/3`. */
  text: string;
  /** An operator such as `+`, a unary step such as `sqrt`, or else `join` or `decimal`. */
  op: string;
  operands: Exact[];
  result: Exact;
}

/** A node of an expression. It is plain data, so its numbers are strings. */
export type Tree = { text: string; value: string } & (
  | { kind: "card" | "joined"; cards: string[] }
  /** So many of the cards stand before the point, and so many repeat. */
  | { kind: "decimal"; cards: string[]; whole: number; repeating: number }
  | { kind: "unary"; op: string; parts: [Tree] }
  | { kind: "binary"; op: string; parts: [Tree, Tree] }
);

/** @internal */
export interface RawStep {
  text: string;
  op: string;
  operands: string[];
  result: string;
}

/**
 * As it prints, and as it reads back exactly.
 * @internal
 */
export type Written = [text: string, exact: string];

interface Described {
  value: string;
  latex: string;
  steps: RawStep[];
  tree: Tree;
}

/** @internal */
export function stepOf({ text, op, operands, result }: RawStep): Step {
  return { text, op, operands: operands.map(exactOf), result: exactOf(result) };
}

export class Expression {
  /** With only the brackets that it needs. */
  readonly text: string;
  private readonly exact: string;
  #described: Described | undefined;

  private constructor([text, exact]: Written) {
    this.text = text;
    this.exact = exact;
  }

  /** @internal */
  static written(written: Written): Expression {
    return new Expression(written);
  }

  get value(): Fraction {
    return fractionOf(this.#parts.value);
  }

  /** Each after those that it depends on. */
  get steps(): Step[] {
    return this.#parts.steps.map(stepOf);
  }

  /** The same as lines on a board. Each has a rational value, so `sqrt(2) * sqrt(8)` is one. */
  get working(): Expression[] {
    return (JSON.parse(native(() => working(this.exact))) as Written[]).map((line) => new Expression(line));
  }

  get tree(): Tree {
    return this.#parts.tree;
  }

  get latex(): string {
    return this.#parts.latex;
  }

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }

  get #parts(): Described {
    return (this.#described ??= JSON.parse(native(() => describe(this.exact))) as Described);
  }
}

/** @internal */
export function expressionOf(written: Written | null): Expression | null {
  return written && Expression.written(written);
}
