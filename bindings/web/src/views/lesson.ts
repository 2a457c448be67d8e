// Steps or plays through the filling of the tables, one split at a time.
import { bringIntoView, button, el, fill } from "../dom";
import { ask } from "../engine";
import { attempt, legend } from "../parts";
import type { Fill, Puzzle, Table, Tree } from "../protocol";
import { parseRules } from "../rules";
import { Lattice, nameOf } from "./lattice";
import { finished, type Join, joining, singleCards } from "./lesson-text";

const STEP_MILLIS = 3000;

function joinsOf(tables: Table[]): Join[] {
  const [byName, uses] = [new Map(tables.map((table) => [nameOf(table.cards), table])), new Map<Table, number>()];
  const use = (table: Table): Join["sides"][number] => ({ table, uses: uses.set(table, (uses.get(table) ?? 0) + 1).get(table) ?? 0 });
  return tables.flatMap((table) =>
    table.splits.map((sides, split) => ({ table, split, sides: sides.flatMap((cards) => byName.get(nameOf(cards)) ?? []).map(use) })),
  );
}

export class Lesson {
  readonly element: HTMLElement;
  private readonly lattice: Lattice;
  private readonly joins: Join[];
  private readonly fills = new Map<Table, Promise<Fill[]>>();
  /** Step 0 has the single cards, then comes one for each join, and the last has every table. */
  private readonly last: number;
  private step: number;
  private solution: Tree | undefined;
  private timer: number | undefined;

  private readonly story = el("div", { class: "story", role: "status" });
  private readonly counter = el("span", { class: "note" });
  private readonly start = button("Start", () => this.goTo(0));
  private readonly next = button("Next", () => this.goTo(this.step + 1));
  private readonly player = button("Play", () => this.togglePlay());
  private readonly panel: HTMLElement;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly tables: Table[],
  ) {
    this.joins = joinsOf(tables);
    this.step = this.last = this.joins.length + 1;
    this.lattice = new Lattice(tables, (table) => this.goTo(this.joins.findIndex((join) => join.table === table) + 1));
    const [back, end] = [button("Back", () => this.goTo(this.step - 1)), button("End", () => this.goTo(this.last))];
    const controls = [this.start, back, this.next, this.player, end];
    this.panel = el("div", { class: "lesson" }, el("div", { class: "actions" }, ...controls, this.counter), this.story);
    const key = legend({ chosen: "being filled", joined: "being joined", source: "other parts of the group", lit: "in the solution" });
    this.element = el("div", { class: "columns even" }, el("div", {}, this.lattice.element, key), this.panel);
    void this.draw();
  }

  light(solution: Tree | undefined): void {
    this.solution = solution;
    if (this.step === this.last) void this.draw();
  }

  private goTo(step: number): void {
    this.pause();
    this.step = Math.min(Math.max(step, 0), this.last);
    void this.draw().then(() => bringIntoView(this.panel));
  }

  private togglePlay(): void {
    if (this.timer !== undefined) return this.pause();
    this.goTo(this.step === this.last ? 0 : this.step + 1);
    this.player.textContent = "Pause";
    this.timer = setInterval(() => {
      this.step = Math.min(this.step + 1, this.last);
      if (this.step === this.last || !this.element.isConnected) this.pause();
      if (this.element.isConnected) void this.draw();
    }, STEP_MILLIS);
  }

  private pause(): void {
    clearInterval(this.timer);
    [this.timer, this.player.textContent] = [undefined, "Play"];
  }

  private async draw(): Promise<void> {
    const [step, join] = [this.step, this.joins[this.step - 1]];
    this.counter.textContent = `Step ${step + 1} of ${this.last + 1}`;
    this.start.classList.toggle("primary", step === this.last);
    this.next.classList.toggle("primary", step < this.last);
    if (!join) {
      const singles = this.tables.filter(({ cards }) => cards.length === 1).length;
      this.lattice.show(step === 0 ? { filled: singles } : { filled: this.tables.length, solution: this.solution });
      return fill(this.story, ...(step === 0 ? singleCards() : finished(this.tables, this.joins)));
    }
    const { table, split } = join;
    const filled = this.tables.indexOf(table) + Number(split === table.splits.length - 1);
    this.lattice.show({ filled, chosen: table, joined: table.splits[split] });
    const tell = (own?: Fill): void => fill(this.story, ...joining(join, own, parseRules(this.puzzle.rules).join));
    tell();
    await attempt(this.story, async () => {
      const asked = this.fills.get(table) ?? ask("fill", { ...this.puzzle, cards: nameOf(table.cards) });
      this.fills.set(table, asked);
      const fills = await asked;
      if (this.step === step) tell(fills[split]);
    });
  }
}
