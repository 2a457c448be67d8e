// What the lesson says at each of its steps.
import { type Child, el } from "../dom";
import type { Fill, Table, Tree } from "../protocol";
import { counted, pretty } from "../text";
import { writtenStep } from "../written";
import { nameOf } from "./lattice";

/** One split of one table, with the tables of its two sides and how often each has been used. */
export interface Split {
  table: Table;
  split: number;
  sides: { table: Table; uses: number }[];
}

const cardsOf = (table: Table): HTMLElement => el("span", { class: "cards-name" }, pretty(nameOf(table.cards)));
const valuesOf = ({ sample, size }: Table): string =>
  size === 0 ? "no value" : (size > sample.length ? `${counted(size, "value")}, among them ` : "") + pretty(sample.join(", "));
const pairsOf = ({ sides }: Split): number => sides.reduce((pairs, { table }) => pairs * table.size, 1);

export function workedPair({ pair: [a, b], steps }: Fill["worked"][number]): HTMLElement {
  const item = ({ text, isRepeat }: (typeof steps)[number]): HTMLElement =>
    el("li", { class: isRepeat ? "repeat" : undefined }, el("span", {}, ...writtenStep(text)), isRepeat && el("small", {}, "repeat"));
  const results = steps.length > 0 ? el("ul", { class: "results" }, ...steps.map(item)) : el("p", {}, "nothing that the rules allow.");
  return el("div", {}, el("p", { class: "note" }, pretty(`${a} and ${b} give`)), results);
}

export function singleCards(): Child[] {
  return [
    el("h3", {}, "Start with the single cards"),
    el("p", {}, "A card by itself makes one value: its own. These tables need no work, and every larger one is built from them."),
  ];
}

export function combining(current: Split, fill: Fill | undefined, mayJoinCards: boolean): Child[] {
  const { table, split, sides } = current;
  const side = ({ table: part, uses }: Split["sides"][number]): HTMLElement =>
    el(
      "li",
      {},
      cardsOf(part),
      ` holds ${valuesOf(part)}`,
      uses > 1 && part.cards.length > 1 && el("mark", {}, `Looked up, not worked out again. That makes ${uses} uses.`),
    );
  const counts = fill?.counts;
  const outcome = counts
    ? `${counted(pairsOf(current), "pair")} of values: ${counted(counts.results, "result")}, of which ${counts.added.toLocaleString("en")} new. ` +
      `Repeats are kept once, so the table now has ${counted(counts.size, "value")}.`
    : `${counted(pairsOf(current), "pair")} of values are combined, and repeats are kept once.`;
  const isLast = split === table.splits.length - 1;
  return [
    el("h3", {}, "Fill the table of ", cardsOf(table)),
    el("p", {}, table.splits.length > 1 ? `Split ${split + 1} of ${table.splits.length}. Both sides have a table already:` : "It has one split, and both sides have a table already:"),
    el("ul", { class: "sides" }, ...sides.map(side)),
    el("p", {}, "Combine each value of one with each value of the other.", split > 0 && " A result that an earlier split gave is a repeat too."),
    ...(fill?.worked ?? []).map(workedPair),
    el("p", {}, fill && pairsOf(current) > fill.worked.length && "And so on. ", outcome),
    isLast && mayJoinCards && el("p", {}, "The cards written side by side go in too."),
    isLast && el("p", { class: "note" }, `The table is full: ${valuesOf(table)}.`),
  ];
}

/** A target, and its solution if it has one. */
export interface Outcome {
  target: string;
  solution: Tree | undefined;
}

export function finished(tables: Table[], outcome: Outcome | undefined): Child[] {
  const { target = "", solution } = outcome ?? {};
  const table = tables.find(({ cards }) => nameOf(cards) === nameOf(solution?.cards ?? []));
  const found = table && [pretty(`${target} is in the table of `), cardsOf(table), pretty(solution?.step ? `, as ${solution.step}.` : ".")];
  return [
    el("h3", {}, "All the tables are full"),
    el("p", {}, "To solve the puzzle, look the target up. ", ...(found ?? [outcome && pretty(`${target} is not there, so it cannot be made.`)])),
    found && el("p", {}, "Each operand is looked up in turn, and the boxes of that solution are gold."),
  ];
}

export function saving(splits: Split[], enumeratedPairs: number): string {
  const pairs = splits.reduce((sum, split) => sum + pairsOf(split), 0);
  const times = Number((enumeratedPairs / pairs).toPrecision(2)).toLocaleString("en");
  return pairs > 0 ? `The tables took ${counted(pairs, "pair")} of values. Trying every expression takes ${times === "1" ? "about" : `about ${times} times`} as many.` : "";
}
