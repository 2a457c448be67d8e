// Steps or plays through the filling of the tables, one split at a time.
import { bringIntoView, button, el, fill } from "../dom";
import { ask, countingEngine } from "../engine";
import { attempt, legend, withProgress } from "../parts";
import type { Fill, Puzzle, Table } from "../protocol";
import { parseRules } from "../rules";
import { Lattice, nameOf } from "./lattice";
import { combining, finished, type Outcome, saving, singleCards, type Split } from "./lesson-text";

const STEP_MILLIS = 3000;

function splitsOf(tables: Table[]): Split[] {
  const [byName, uses] = [new Map(tables.map((table) => [nameOf(table.cards), table])), new Map<Table, number>()];
  const use = (table: Table): Split["sides"][number] => ({ table, uses: uses.set(table, (uses.get(table) ?? 0) + 1).get(table) ?? 0 });
  return tables.flatMap((table) =>
    table.splits.map((sides, split) => ({ table, split, sides: sides.flatMap((cards) => byName.get(nameOf(cards)) ?? []).map(use) })),
  );
}

export class Lesson {
  readonly element: HTMLElement;
  private readonly lattice: Lattice;
  private readonly splits: Split[];
  private readonly fills = new Map<Table, Promise<Fill[]>>();
  /** Step 0 has the single cards, then comes one for each split, and the last has every table. */
  private readonly last: number;
  private step: number;
  private outcome: Outcome | undefined;
  private enumerated: Promise<number> | undefined;
  private wasCountStopped = false;
  private timer: number | undefined;

  private readonly story = el("div", { class: "story", role: "status" });
  private readonly progress = el("div");
  private readonly counter = el("span", { class: "note" });
  private readonly start = button("Start", () => void this.goTo(0));
  private readonly next = button("Next", () => void this.goTo(this.step + 1));
  private readonly player = button("Play", () => this.togglePlay());
  private readonly panel: HTMLElement;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly tables: Table[],
    firstStep: number,
    private readonly onStep: (step: number) => void,
  ) {
    this.splits = splitsOf(tables);
    this.last = this.splits.length + 1;
    this.step = this.within(firstStep);
    this.lattice = new Lattice(tables, (table) => {
      void this.goTo(this.splits.findIndex((split) => split.table === table) + 1).then(() => bringIntoView(this.panel));
    });
    const [back, end] = [button("Back", () => void this.goTo(this.step - 1)), button("End", () => void this.goTo(this.last))];
    const controls = [this.start, back, this.next, this.player, end];
    this.panel = el("div", { class: "lesson" }, el("div", { class: "actions" }, ...controls, this.counter), this.story, this.progress);
    const key = legend({ chosen: "being filled", combined: "being combined", source: "other parts of the group", lit: "in the solution" });
    // The buttons come before all that changes its height, so that Next stays under the finger.
    this.element = el("div", { class: "columns even" }, this.panel, el("div", {}, this.lattice.element, key));
    void this.draw();
  }

  light(outcome: Outcome | undefined): void {
    this.outcome = outcome;
    if (this.step === this.last) void this.draw();
  }

  private within(step: number): number {
    return Math.min(Math.max(Math.floor(step), 0), this.last);
  }

  private goTo(step: number): Promise<void> {
    this.pause();
    if (this.wasCountStopped) this.enumerated = undefined;
    this.wasCountStopped = false;
    this.step = this.within(step);
    this.onStep(this.step);
    return this.draw();
  }

  private togglePlay(): void {
    if (this.timer !== undefined) return this.pause();
    void this.goTo(this.step === this.last ? 0 : this.step + 1);
    this.player.textContent = "Pause";
    this.timer = setInterval(() => {
      if (!this.element.isConnected) return this.pause();
      this.onStep((this.step = this.within(this.step + 1)));
      if (this.step === this.last) this.pause();
      void this.draw();
    }, STEP_MILLIS);
  }

  private pause(): void {
    clearInterval(this.timer);
    [this.timer, this.player.textContent] = [undefined, "Play"];
  }

  /** Under powers, or with many cards, the count may take minutes. One that was stopped starts again at the next step taken. */
  private enumeratedPairs(): Promise<number> {
    const count = (stage: (name: string) => void): Promise<number> => {
      stage("Counting");
      return countingEngine.ask("enumeration", this.puzzle).catch((error: unknown) => {
        this.wasCountStopped = true;
        throw error;
      });
    };
    return (this.enumerated ??= withProgress(this.progress, count, undefined, countingEngine));
  }

  private async draw(): Promise<void> {
    const [step, current] = [this.step, this.splits[this.step - 1]];
    this.counter.textContent = `Step ${step + 1} of ${this.last + 1}`;
    this.start.classList.toggle("primary", step === this.last);
    this.next.classList.toggle("primary", step < this.last);
    if (step === 0) {
      this.lattice.show({ filled: this.tables.filter(({ cards }) => cards.length === 1).length });
      return fill(this.story, ...singleCards());
    } else if (!current) {
      this.lattice.show({ filled: this.tables.length, solution: this.outcome?.solution });
      const gain = el("p", {}, "Counting the pairs that trying every expression takes…");
      fill(this.story, ...finished(this.tables, this.outcome), gain);
      return attempt(gain, async () => fill(gain, saving(this.splits, await this.enumeratedPairs())));
    }
    const { table, split } = current;
    const filled = this.tables.indexOf(table) + Number(split === table.splits.length - 1);
    this.lattice.show({ filled, chosen: table, combined: table.splits[split] });
    const tell = (worked?: Fill): void => fill(this.story, ...combining(current, worked, parseRules(this.puzzle.rules).join));
    tell();
    await attempt(this.story, async () => {
      const asked = this.fills.get(table) ?? ask("fill", { ...this.puzzle, cards: nameOf(table.cards) });
      this.fills.set(table, asked);
      const fills = await asked.catch((error: unknown) => {
        // The question is dropped when the view is left, and must be asked again.
        this.fills.delete(table);
        throw error;
      });
      if (this.step === step) tell(fills[split]);
    });
  }
}
