// The DP's tables as boxes: one for each subset of the cards, single cards first.
import { button, el } from "../dom";
import type { Table, Tree } from "../protocol";
import { counted, pretty } from "../text";
import { writtenStep } from "../written";

export const nameOf = (cards: string[]): string => cards.join(" ");

const nodesOf = (tree: Tree): Tree[] => [tree, ...tree.parts.flatMap(nodesOf)];

export interface Look {
  /** How many tables are filled. */
  filled: number;
  chosen?: Table;
  /** The tables that are being combined, and the others that the chosen one is built from. */
  combined?: string[][];
  solution?: Tree;
}

export class Lattice {
  readonly element = el("div", { class: "lattice" });
  private readonly boxes: { table: Table; box: HTMLElement; size: HTMLElement; step: HTMLElement }[];

  constructor(tables: Table[], onChoose: (table: Table) => void) {
    this.boxes = tables.map((table) => {
      const [size, step] = [el("small"), el("em")];
      const box = button(el("b", {}, pretty(nameOf(table.cards))), () => onChoose(table), { class: "chip" });
      box.append(size, step);
      return { table, box, size, step };
    });
    for (const cards of new Set(tables.map((table) => table.cards.length))) {
      const row = this.boxes.filter(({ table }) => table.cards.length === cards).map(({ box }) => box);
      this.element.append(el("div", { class: "level", role: "group", "aria-label": `Tables of ${counted(cards, "card")}` }, ...row));
    }
  }

  show({ filled, chosen, combined = [], solution }: Look): void {
    const nodes = solution ? nodesOf(solution) : [];
    const [sources, now] = [(chosen?.splits.flat() ?? []).map(nameOf), combined.map(nameOf)];
    for (const [place, { table, box, size, step }] of this.boxes.entries()) {
      const name = nameOf(table.cards);
      const ofTable = nodes.filter((node) => nameOf(node.cards) === name);
      const looks = { empty: place >= filled && table !== chosen, lit: ofTable.length > 0, source: sources.includes(name), combined: now.includes(name) };
      for (const [look, isOn] of Object.entries(looks)) box.classList.toggle(look, isOn);
      box.setAttribute("aria-pressed", String(table === chosen));
      size.textContent = place < filled ? counted(table.size, "value") : table === chosen ? "filling…" : "empty";
      step.textContent = pretty([...new Set(ofTable.map((node) => node.step ?? ""))].join(", "));
    }
  }
}

/** A solution as nested steps. Its lines run in the margin, so they touch only their own boxes. */
export function solutionTree({ cards, step, parts, value }: Tree): HTMLElement {
  const from = cards.length > 1 ? `from the table of ${nameOf(cards)}` : "a card";
  const box = el("div", { class: "node" }, el("b", {}, ...writtenStep(step ?? value)), el("small", {}, pretty(from)));
  return el("li", {}, box, parts.length > 0 && el("ul", {}, ...parts.map(solutionTree)));
}
