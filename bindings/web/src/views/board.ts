// One game: the cards on the table, and the moves made so far.
import { button, el, field, fill, form, setFault, textInput } from "../dom";
import { ask } from "../engine";
import { attempt, SHOWN_SOLUTIONS, solutionsView } from "../parts";
import type { Hand, Position, Puzzle } from "../protocol";
import { pretty, sentence } from "../text";

const OPERATORS = [
  ["+", "+", "plus"],
  ["-", "−", "minus"],
  ["*", "×", "times"],
  ["/", "÷", "divided by"],
] as const;

/** A number on the table. A card that was played leaves a gap, so that the others stay put. */
type Tile = { value: string; made: boolean } | null;

interface Turn {
  tiles: Tile[];
  position: Position;
}

export class Board {
  readonly elements: HTMLElement[];
  private readonly earlier: Turn[] = [];
  private picked: number[] = [];
  private operator = "";
  private isOver = false;
  private isBusy = false;

  private readonly cards = el("div", { class: "cards", role: "group", "aria-label": "Cards" });
  private readonly log = el("ol", { class: "log", "aria-label": "Your steps" });
  private readonly status = el("p", { class: "status", role: "status", tabindex: "-1" });
  private readonly after = el("div");
  private readonly answer = textInput("answer", "", "such as (1 + 2 + 3) * 4");
  private readonly operators = OPERATORS.map(([symbol, sign, name]) =>
    button(sign, () => this.pickOperator(symbol), { "aria-label": name, value: symbol }),
  );

  constructor(
    private readonly puzzle: Puzzle,
    private readonly hand: Hand,
    private turn: Turn,
    private readonly onWin: () => void,
  ) {
    const actions = [
      button("Undo", () => this.undo()),
      button("Hint", () => this.hint()),
      button("Show solutions", () => this.run(() => this.reveal())),
    ];
    const operators = el("div", { class: "operators", role: "group", "aria-label": "Operations" }, ...this.operators);
    const table = el("div", { class: "table" }, this.cards, operators, this.status, this.log);
    table.append(el("div", { class: "actions" }, ...actions));
    const typing = form(
      { class: "panel typing" },
      () => this.run(() => this.check()),
      field("Or type an expression", this.answer),
      el("button", { class: "primary" }, "Check"),
    );
    this.elements = [table, typing, this.after];
    this.draw(turn.position.solvable ? "Pick two cards and an operation." : "These cards cannot make the target.");
  }

  static async start(puzzle: Puzzle, hand: Hand, onWin: () => void): Promise<Board> {
    const tiles = hand.cards.map((value) => ({ value, made: false }));
    return new Board(puzzle, hand, { tiles, position: await ask("position", { ...puzzle, taken: [] }) }, onWin);
  }

  private draw(message: string, focused = -1): void {
    const tiles = this.turn.tiles.map((tile, place) => {
      if (!tile) return el("span", { class: "gap" });
      const look = `card${tile.made ? " made" : ""}${tile.value.length > 3 ? " long" : ""}`;
      const pressed = String(this.picked.includes(place));
      return button(pretty(tile.value), () => this.pickCard(place), { class: look, "aria-pressed": pressed });
    });
    fill(this.cards, ...tiles);
    this.cards.dataset.count = String(tiles.length);
    tiles[focused]?.focus();
    for (const own of this.operators) own.setAttribute("aria-pressed", String(own.value === this.operator));
    fill(this.log, ...this.turn.position.taken.map((step) => el("li", {}, pretty(step))));
    this.status.textContent = message;
    this.status.classList.remove("won");
  }

  private run(work: () => Promise<void>): void {
    this.isBusy = true;
    void attempt(this.status, work).finally(() => (this.isBusy = false));
  }

  private pickCard(place: number): void {
    if (this.isBusy) return;
    const others = this.picked.filter((own) => own !== place);
    this.picked = others.length < this.picked.length ? others : [...others.slice(0, 1), place];
    this.advance(place);
  }

  private pickOperator(symbol: string): void {
    if (this.isBusy) return;
    this.operator = this.operator === symbol ? "" : symbol;
    this.advance(-1);
  }

  /** Makes the move once it has two cards and an operation, in whichever order they came. */
  private advance(focused: number): void {
    const [first, second] = this.picked;
    const [left = "…", right = "…"] = this.picked.map((place) => this.turn.tiles[place]?.value);
    const step = `${left} ${this.operator || "?"} ${right}`;
    if (first === undefined || second === undefined || !this.operator) return this.draw(pretty(step), focused);

    [this.picked, this.operator] = [[], ""];
    this.draw("", second);
    this.run(async () => {
      const position = await ask("position", { ...this.puzzle, taken: [...this.turn.position.taken, step] });
      const tiles = this.turn.tiles.with(first, null).with(second, { value: position.result ?? "", made: true });
      this.earlier.push(this.turn);
      this.turn = { tiles, position };
      const isStuck = tiles.filter(Boolean).length === 1;
      this.draw(isStuck ? `That is not ${this.hand.target}. Undo, and try again.` : pretty(position.taken.at(-1) ?? ""), second);
      if (position.solvable && position.next.length === 0) await this.win();
    });
  }

  private undo(): void {
    if (this.isBusy) return;
    const before = this.earlier.pop();
    [this.turn, this.picked, this.operator] = [before ?? this.turn, [], ""];
    this.draw(before ? "Step undone." : "There is nothing to undo.");
  }

  private hint(): void {
    const { solvable, next, fatalStep } = this.turn.position;
    if (fatalStep !== null) this.draw(`This can no longer be solved. Undo back to before step ${fatalStep}.`);
    else if (!solvable) this.draw("These cards cannot make the target.");
    else this.draw(next[0] ? `Try ${pretty(next[0])}.` : "You have the target already.");
  }

  private async check(): Promise<void> {
    const { correct, message } = await ask("check", { ...this.puzzle, answer: this.answer.value });
    setFault("answer", correct ? "" : sentence(`that ${message}`));
    if (correct) await this.win();
  }

  private async win(): Promise<void> {
    this.status.textContent = `You made ${pretty(this.hand.target)}!`;
    this.status.classList.add("won");
    if (!this.isOver) this.onWin();
    await this.reveal();
  }

  private async reveal(): Promise<void> {
    this.isOver = true;
    fill(this.after, solutionsView(await ask("solutions", { ...this.puzzle, limit: SHOWN_SOLUTIONS })));
    if (!this.status.classList.contains("won")) this.status.textContent = "The solutions are below.";
  }
}
