// What the lesson says at each of its steps.
import { type Child, el } from "../dom";
import type { Fill, Table } from "../protocol";
import { counted, pretty } from "../text";
import { nameOf } from "./lattice";

/** One split of one table, with the tables of its two sides and how often each has been used. */
export interface Join {
  table: Table;
  split: number;
  sides: { table: Table; uses: number }[];
}

const cardsOf = (table: Table): HTMLElement => el("span", { class: "cards-name" }, pretty(nameOf(table.cards)));
const valuesOf = ({ sample, size }: Table): string =>
  size === 0 ? "no value" : (size > sample.length ? `${counted(size, "value")}, among them ` : "") + pretty(sample.join(", "));
const pairsOf = ({ sides }: Join): number => sides.reduce((pairs, { table }) => pairs * table.size, 1);

export function workedPair({ pair: [a, b], steps }: Fill["worked"][number]): HTMLElement {
  const item = ({ text, isRepeat }: (typeof steps)[number]): HTMLElement =>
    el("li", { class: isRepeat ? "repeat" : undefined }, el("span", {}, pretty(text)), isRepeat && el("small", {}, "repeat"));
  const results = steps.length > 0 ? el("ul", { class: "results" }, ...steps.map(item)) : el("p", {}, "nothing that the rules allow.");
  return el("div", {}, el("p", { class: "note" }, pretty(`${a} and ${b} give`)), results);
}

export function singleCards(): Child[] {
  return [
    el("h3", {}, "Start with the single cards"),
    el("p", {}, "A card by itself makes one value: its own. These tables need no work, and every larger one is built from them."),
  ];
}

export function joining(join: Join, fill: Fill | undefined, mayJoinCards: boolean): Child[] {
  const { table, split, sides } = join;
  const side = ({ table: own, uses }: Join["sides"][number]): HTMLElement =>
    el(
      "li",
      {},
      cardsOf(own),
      ` holds ${valuesOf(own)}`,
      uses > 1 && own.cards.length > 1 && el("mark", {}, `Looked up, not worked out again. That makes ${uses} uses.`),
    );
  const counts = fill?.counts;
  const outcome = counts
    ? `${counted(pairsOf(join), "pair")} of values: ${counted(counts.results, "result")}, of which ${counts.added.toLocaleString("en")} new. ` +
      `Repeats are kept once, so the table now has ${counted(counts.size, "value")}.`
    : `${counted(pairsOf(join), "pair")} of values are joined, and repeats are kept once.`;
  const isLast = split === table.splits.length - 1;
  return [
    el("h3", {}, "Fill the table of ", cardsOf(table)),
    el("p", {}, table.splits.length > 1 ? `Split ${split + 1} of ${table.splits.length}. Both sides have a table already:` : "It has one split, and both sides have a table already:"),
    el("ul", { class: "sides" }, ...sides.map(side)),
    el("p", {}, "Join each value of one with each value of the other.", split > 0 && " A result that an earlier split gave is a repeat too."),
    ...(fill?.worked ?? []).map(workedPair),
    el("p", {}, fill && pairsOf(join) > fill.worked.length && "And so on. ", outcome),
    isLast && mayJoinCards && el("p", {}, "The cards written side by side go in too."),
    isLast && el("p", { class: "note" }, `The table is full: ${valuesOf(table)}.`),
  ];
}

export function finished(tables: Table[], joins: Join[]): Child[] {
  const uses = joins.flatMap(({ sides }) => sides).filter(({ table }) => table.cards.length > 1);
  const [busiest] = uses.toSorted((a, b) => b.uses - a.uses);
  const pairs = joins.reduce((sum, join) => sum + pairsOf(join), 0);
  return [
    el("h3", {}, "All the tables are full"),
    el("p", {}, `It took ${counted(pairs, "pair")} of values to fill ${counted(tables.length, "table")}. To solve the puzzle, look the target up. The boxes of its solution are gold.`),
    busiest && busiest.uses > 1 && el("p", {}, "The table of ", cardsOf(busiest.table), ` was worked out once and used ${busiest.uses} times. Trying every expression would work it out each time.`),
    el("p", { class: "note" }, "Press Start to see them being filled, or choose a box."),
  ];
}
