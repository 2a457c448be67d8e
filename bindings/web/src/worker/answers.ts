// Solutions, as the page shows them.
import * as make24 from "make24/manual";
import type { Hand, Line, Nearest, Puzzle, Solution, Solutions, Stated, Tree } from "../protocol";
import { ascending, decimalText, distanceText } from "./fractions";
import { type Asked, askedOf, stated } from "./request";

export function read(puzzle: Puzzle): Hand & Stated {
  const { cards, target, options } = askedOf(puzzle);
  return { cards: cards.map(String), target: String(target), ...stated(options) };
}

/** Each part of an expression, with its cards named as their table is. */
function treeOf(expression: make24.Expression, { cards, options }: Asked): Tree {
  const [{ steps }, { inOrder }] = [expression, make24.describeRules(options)];
  const ranks = cards.toSorted(ascending).map(String);
  const convert = (node: make24.Tree): Tree => {
    if ("cards" in node) return named(node.cards, node.value, null, []);
    const operands = node.parts.map(({ value }) => value).join();
    const step = steps.find((step) => step.op === node.op && step.operands.join() === operands);
    const parts = node.parts.map(convert);
    return named(parts.flatMap((part) => part.cards), node.value, step?.text ?? null, parts);
  };
  const named = (own: string[], value: string, step: string | null, parts: Tree[]): Tree => {
    return { cards: inOrder ? own : own.toSorted((a, b) => ranks.indexOf(a) - ranks.indexOf(b)), value, step, parts };
  };
  return convert(expression.tree);
}

function solutionOf(expression: make24.Expression, asked: Asked): Solution {
  return { line: expression.tree, steps: expression.working.map(({ tree }) => tree), tree: treeOf(expression, asked) };
}

export function solve(puzzle: Puzzle): Solution | null {
  const asked = askedOf(puzzle);
  const found = make24.solve(asked.cards, asked.target, asked.options);
  return found && solutionOf(found, asked);
}

/** For a target that cannot be made. */
export function nearest(puzzle: Puzzle): Nearest | null {
  const asked = askedOf(puzzle);
  const found = make24.nearest(asked.cards, asked.target, asked.options);
  if (!found) return null;
  const decimal = found.value.denominator === 1n ? null : decimalText(found.value, asked.target);
  return { ...solutionOf(found, asked), distance: distanceText(found.value, asked.target), decimal };
}

export function solutions(request: Puzzle & { limit: number }): Solutions {
  const asked = askedOf(request);
  const first = make24.solutions(asked.cards, asked.target, { ...asked.options, limit: request.limit });
  return { count: first.total, shown: first.map((found) => solutionOf(found, asked)) };
}

export function simplest(request: Puzzle & { highest: number }): (Line | null)[] {
  const { cards, options } = askedOf(request);
  const lines = Array<Line | null>(request.highest + 1).fill(null);
  for (const { value, tree } of make24.expressions(cards, { ...options, integers: true, min: 0, max: request.highest, simplest: true })) {
    lines[Number(value)] = tree;
  }
  return lines;
}
