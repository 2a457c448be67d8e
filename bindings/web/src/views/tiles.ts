// The numbers on the table, and what a move does to them.
import type { Rules } from "../rules";
import type { Move } from "../storage";

export interface Tile {
  value: string;
  /** How it came from the cards. */
  expression: string;
  /** Only cards, and cards that were joined, can be joined. */
  isResult: boolean;
}

/** A card that was played leaves a gap, so that the others stay put. */
export type Tiles = (Tile | null)[];

export const JOIN = "join";

export function tilesOf(cards: string[]): Tiles {
  return cards.map((value) => ({ value, expression: /^\d+$/.test(value) ? value : `(${value})`, isResult: false }));
}

/** What the engine cannot know, since it sees the numbers of a step and not their places. */
export function faultOf(tiles: Tiles, [first, operator, second]: Move, rules: Rules): string | undefined {
  const [left, right] = [tiles[first], tiles[second]];
  if (!left || !right || first === second) return "that card is no longer there";
  if (rules.inOrder && first > second) return "keep the order: pick the left card first";
  if (rules.inOrder && rules.use === "all" && tiles.slice(first + 1, second).some(Boolean)) return "keep the order: pick two neighbours";
  const canJoin = !left.isResult && !right.isResult && /^[1-9]\d*$/.test(left.value + right.value);
  return operator === JOIN && !canJoin ? "only whole cards can be joined, and 0 cannot come first" : undefined;
}

/** In order, the cards that a move passes over can no longer be used. */
export function after(tiles: Tiles, [first, operator, second]: Move, value: string, rules: Rules): Tiles {
  const expression = operator === JOIN ? value : `(${tiles[first]?.expression} ${operator} ${tiles[second]?.expression})`;
  const isGone = (place: number): boolean => place === first || (rules.inOrder && first < place && place < second);
  return tiles.map((tile, place) => (isGone(place) ? null : tile)).with(second, { value, expression, isResult: operator !== JOIN });
}

/** The best of some steps that the tiles are ready for, or else the best and the join that it needs. */
export function hintFor(tiles: Tiles, steps: string[]): string {
  const values = tiles.map((tile) => tile?.value);
  const missing = (step: string): string[] => {
    const [left = "", , right = ""] = step.replace(/[()]/g, "").split(" ");
    const place = values.indexOf(left);
    return [...(place < 0 ? [left] : []), ...(values.some((own, other) => own === right && other !== place) ? [] : [right])];
  };
  const [ready, best = ""] = [steps.find((step) => missing(step).length === 0), steps[0]];
  return ready ? `Try ${ready}.` : `Join cards to make ${missing(best).join(" and ")}, undoing other joins if you must. Then try ${best}.`;
}
