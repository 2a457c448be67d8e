// The DP's tables, one for each subset, with the splits of a solution lit up.
import { button, el, fill } from "../dom";
import type { Table, Tree } from "../protocol";
import { counted, pretty } from "../text";

const SVG = "http://www.w3.org/2000/svg";

const nameOf = (cards: string[]): string => cards.join(" ");
const nodesOf = (tree: Tree): Tree[] => [tree, ...tree.parts.flatMap(nodesOf)];

export class Lattice {
  readonly element = el("div");
  private readonly picture = el("div", { class: "lattice" });
  private readonly lines = document.createElementNS(SVG, "svg");
  private readonly detail = el("div", { class: "detail", role: "status" });
  private readonly chips = new Map<string, HTMLElement>();
  private lit: Tree[] = [];

  constructor(private readonly tables: Table[]) {
    const cards = Math.max(...tables.map((table) => table.cards.length));
    this.lines.setAttribute("aria-hidden", "true");
    this.picture.append(this.lines);
    for (let size = cards; size > 0; size--) {
      const row = tables.filter((table) => table.cards.length === size);
      const label = `Tables of ${counted(size, "card")}`;
      this.picture.append(el("div", { class: "level", role: "group", "aria-label": label }, ...row.map((table) => this.chip(table))));
    }
    this.element.append(this.picture, this.detail);
    new ResizeObserver(() => this.drawLines()).observe(this.picture);
    const whole = tables.find((table) => table.cards.length === cards);
    if (whole) this.explain(whole);
  }

  light(solution: Tree | undefined): void {
    this.lit = solution ? nodesOf(solution) : [];
    for (const [name, chip] of this.chips) {
      const values = new Set(this.lit.filter((node) => nameOf(node.cards) === name).map((node) => node.value));
      chip.classList.toggle("lit", values.size > 0);
      const made = chip.querySelector("em");
      if (made) made.textContent = values.size > 0 && name.includes(" ") ? pretty(`makes ${[...values].join(", ")}`) : "";
    }
    this.drawLines();
  }

  private chip(table: Table): HTMLElement {
    const chip = button(el("b", {}, pretty(nameOf(table.cards))), () => this.explain(table), { class: "chip" });
    chip.append(el("small", {}, counted(table.size, "value")), el("em"));
    this.chips.set(nameOf(table.cards), chip);
    return chip;
  }

  private drawLines(): void {
    const frame = this.picture.getBoundingClientRect();
    const point = (node: Tree, edge: "top" | "bottom"): [number, number] => {
      const box = this.chips.get(nameOf(node.cards))?.getBoundingClientRect() ?? frame;
      return [box.left + box.width / 2 - frame.left, box[edge] - frame.top];
    };
    const curve = ([x, y]: [number, number], [u, v]: [number, number]): string =>
      `M${x} ${y}C${x} ${(y + v) / 2} ${u} ${(y + v) / 2} ${u} ${v}`;
    const path = document.createElementNS(SVG, "path");
    const curves = this.lit.flatMap((node) => node.parts.map((part) => curve(point(node, "bottom"), point(part, "top"))));
    path.setAttribute("d", curves.join(""));
    this.lines.replaceChildren(path);
  }

  /** The pairs of tables whose cards together are those of this one. */
  private splitsOf(table: Table): [Table, Table][] {
    const sorted = (cards: string[]): string => nameOf(cards.toSorted());
    return this.tables.flatMap((left, place) =>
      this.tables
        .slice(place)
        .filter((right) => sorted([...left.cards, ...right.cards]) === sorted(table.cards))
        .map((right): [Table, Table] => [left, right]),
    );
  }

  private explain(table: Table): void {
    const name = nameOf(table.cards);
    for (const [own, chip] of this.chips) chip.setAttribute("aria-pressed", String(own === name));
    const splits = this.splitsOf(table);
    const pairs = splits.reduce((sum, [left, right]) => sum + left.size * right.size, 0);
    const item = ([left, right]: [Table, Table]): HTMLElement =>
      el("li", {}, el("b", {}, pretty(`${nameOf(left.cards)} | ${nameOf(right.cards)}`)), ` ${left.size} × ${right.size}`);
    const story =
      splits.length === 0
        ? "A single card has one value: itself. Every larger table is built from these."
        : `fork tries ${counted(splits.length, "split")}, which give ${counted(pairs, "pair")} of values. ` +
          `Each pair gives up to six results, and without repeats ${counted(table.size, "value")} remain.`;
    fill(
      this.detail,
      el("h3", {}, pretty(`The table of ${name}`)),
      el("p", {}, story),
      splits.length > 0 && el("ul", { class: "splits" }, ...splits.map(item)),
      table.size > 0 && el("p", { class: "note" }, pretty(`${table.sample.length < table.size ? "Among them" : "It holds"}: ${table.sample.join(", ")}`)),
    );
  }
}
