// One game: the cards on the table, and the moves made so far.
import { bringIntoView, button, el, field, fill, form, ignoreSecondTap, setFault, textInput } from "../dom";
import { ask } from "../engine";
import { attempt, SHOWN_SOLUTIONS, solutionsView } from "../parts";
import type { Hand, Move, Position, Puzzle } from "../protocol";
import { OPERATORS, parseRules } from "../rules";
import { pretty, sentence } from "../text";
import { writtenStep } from "../written";
import { type Keyed, keysInWords } from "./keys";

const JOIN = "join";
const PICK = "Pick two cards and an operation.";
const NO_SOLUTION = "These cards cannot make the target.";

interface Turn {
  position: Position;
  moves: Move[];
}

export interface Listener {
  onMoves(moves: Move[]): void;
  /** Returns the reason if the win does not count. */
  onWin(): string | undefined;
  onReveal(): void;
  onNewDeal(): void;
}

export class Board implements Keyed {
  readonly elements: HTMLElement[];
  hinted: number[] = [];
  private readonly earlier: Turn[] = [];
  private picked: number[] = [];
  /** The pick is the last result, which stays for an operator and gives way to another card. */
  private isCarried = false;
  private operator = "";
  /** A win stays on the table until it is undone, whatever else is pressed. */
  private hasWon = false;
  private pending = Promise.resolve();

  private readonly cards = el("div", { class: "cards", role: "group", "aria-label": "Cards" });
  private readonly log = el("ol", { class: "log", "aria-label": "Your steps" });
  private readonly status = el("p", { class: "status", role: "status", tabindex: "-1" });
  private readonly won = el("div", { class: "after-win" });
  private readonly solutions = el("div");
  private readonly answer = textInput("answer", "", "(1 + 2 + 3) * 4");
  private readonly operators: HTMLButtonElement[];

  private constructor(
    private readonly puzzle: Puzzle,
    private readonly hand: Hand,
    private turn: Turn,
    private readonly listener: Listener,
  ) {
    const rules = parseRules(puzzle.rules);
    const join = rules.join ? [{ symbol: JOIN, sign: "12", name: "join" }] : [];
    this.operators = [...OPERATORS.filter(({ symbol }) => rules.ops.includes(symbol)), ...join].map(({ symbol, sign, name }) =>
      button(sign, () => this.queue(() => this.pickOperator(symbol)), { "aria-label": name, title: name, value: symbol }),
    );
    const actions = [
      button("Undo", () => this.queue(() => this.undo())),
      button("Hint", () => this.queue(() => this.hint())),
      button("Show solutions", () => this.queue(() => this.reveal())),
    ];
    const operators = el("div", { class: "operators", role: "group", "aria-label": "Operations" }, ...this.operators);
    const table = el("div", { class: "table" }, this.cards, operators, this.status, this.won, this.log, el("div", { class: "actions" }, ...actions));
    const check = (): void => this.queue(() => this.checkTyped());
    const typing = form({ class: "panel typing" }, check, field("Or type an expression", this.answer), el("button", { class: "primary" }, "Check"));
    this.elements = [table, typing, el("p", { class: "note keys" }, keysInWords(this.operators.map(({ value }) => value))), this.solutions];
  }

  /** The puzzle's rules must be as the engine writes them. It goes on after the moves that are still legal. */
  static async start(puzzle: Puzzle, hand: Hand, moves: Move[], listener: Listener): Promise<Board> {
    const position = await ask("position", { ...puzzle, moves: [] });
    const board = new Board(puzzle, hand, { position, moves: [] }, listener);
    await attempt(board.status, async () => {
      for (const move of moves.filter(Array.isArray)) await board.play(move);
    });
    board.draw(position.solvable || moves.length > 0 ? PICK : NO_SOLUTION);
    return board;
  }

  queue(action: () => void | Promise<void>): void {
    this.pending = this.pending.then(() => attempt(this.status, async () => (this.cards.isConnected ? action() : undefined)));
  }

  values(): string[] {
    return this.turn.position.tiles.map((tile, place) => (tile && !this.kept.includes(place) ? tile.value : ""));
  }

  async pickCard(place: number): Promise<void> {
    if (this.hasWon) return;
    const { kept } = this;
    const others = kept.filter((other) => other !== place);
    this.picked = others.length < kept.length ? others : [...others.slice(0, 1), place];
    this.isCarried = false;
    await this.advance(place);
  }

  async pickOperator(symbol: string): Promise<void> {
    if (this.hasWon || !this.operators.some(({ value }) => value === symbol)) return;
    this.operator = this.operator === symbol ? "" : symbol;
    await this.advance(-1);
  }

  startTyping(): void {
    this.answer.focus();
  }

  /** Puts a card and an operation that are picked in front of what is being typed. */
  carryIntoTyping(): void {
    const left = this.turn.position.tiles[this.picked[0] ?? -1]?.value;
    if (left && this.kept.length > 0 && this.operator !== JOIN) this.answer.value = `${left} ${this.operator} ${this.answer.value}`;
    this.drop();
  }

  undo(): void {
    const before = this.earlier.pop();
    [this.hasWon, this.hinted] = [false, []];
    this.turn = before ?? this.turn;
    this.listener.onMoves(this.turn.moves);
    this.clear(before ? "Step undone." : "There is nothing to undo.");
  }

  drop(): void {
    if (!this.hasWon) this.clear(PICK);
  }

  private clear(message: string): void {
    [this.picked, this.operator, this.isCarried] = [[], "", false];
    this.draw(message);
  }

  /** The picks that stay when another card is picked. */
  private get kept(): number[] {
    return this.isCarried && !this.operator ? [] : this.picked;
  }

  private draw(message: string, focused = -1): void {
    const tiles = this.turn.position.tiles.map((tile, place) => {
      if (!tile) return el("span", { class: "gap" });
      const look = `card${tile.isResult ? " made" : ""}${this.hinted.includes(place) ? " hinted" : ""}`;
      const pressed = String(this.picked.includes(place));
      const face = el("span", {}, pretty(tile.value));
      face.style.setProperty("--length", String(tile.value.length));
      return button(face, () => this.queue(() => this.pickCard(place)), { class: look, "aria-pressed": pressed });
    });
    fill(this.cards, ...tiles);
    this.cards.dataset.count = String(tiles.length);
    tiles[focused]?.focus();
    for (const button of this.operators) button.setAttribute("aria-pressed", String(button.value === this.operator));
    fill(this.log, ...this.turn.position.taken.map((step) => el("li", {}, ...writtenStep(step))));
    this.say(message);
  }

  /** One message at a time. */
  private say(message: string): void {
    this.status.textContent = message;
    this.status.classList.remove("won");
    fill(this.won);
    setFault("answer", "");
  }

  /** Makes the move once it has two cards and an operation, in whichever order they came. */
  private async advance(focused: number): Promise<void> {
    const [[first, second], operator] = [this.picked, this.operator];
    if (first === undefined || second === undefined || !operator) {
      const [left = "…", right = "…"] = this.picked.map((place) => this.turn.position.tiles[place]?.value);
      return this.draw(pretty(`${left} ${operator || "?"} ${right}`), focused);
    }
    this.clear("");
    await this.play([first, operator, second]);
    this.listener.onMoves(this.turn.moves);
    const { taken, outcome } = this.turn.position;
    if (outcome === "won") return this.win();
    if (outcome === "missed") return this.draw(pretty(`That is not ${this.hand.target}. Undo, and try again.`), second);
    [this.picked, this.isCarried] = [[second], true];
    this.draw(pretty(`${taken.at(-1) ?? ""}${outcome === "cards left over" ? ", but every card must be used." : ""}`), second);
  }

  private async play(move: Move): Promise<void> {
    const moves = [...this.turn.moves, move];
    const position = await ask("position", { ...this.puzzle, moves });
    this.earlier.push(this.turn);
    [this.turn, this.hinted] = [{ position, moves }, []];
  }

  private hint(): void {
    const { solvable, hint, fatal } = this.turn.position;
    if (this.hasWon) return;
    if (fatal) this.clear(pretty(`This can no longer be solved. Undo ${fatal.isJoin ? "the join that made" : "back to before"} ${fatal.text}.`));
    else if (!solvable) this.clear(NO_SOLUTION);
    else if (!hint) this.clear("The target is on the table already. Type it as your answer.");
    else {
      this.hinted = hint.slots;
      this.clear(pretty(hint.isJoin ? sentence(hint.text) : `Try ${hint.text}.`));
    }
  }

  private async checkTyped(): Promise<void> {
    if (this.hasWon) return bringIntoView(this.status);
    const { correct, message } = await ask("check", { ...this.puzzle, answer: this.answer.value, moves: this.turn.moves });
    if (correct) return this.win();
    this.say("");
    setFault("answer", pretty(sentence(`that ${message}`)));
  }

  private async win(): Promise<void> {
    this.clear(`You made ${pretty(this.hand.target)}!`);
    this.status.classList.add("won");
    this.hasWon = true;
    const [reason, again] = [this.listener.onWin(), button("New deal", () => this.listener.onNewDeal(), { id: "next-deal" })];
    // Show solutions takes its place on the next table.
    again.addEventListener("click", ignoreSecondTap);
    fill(this.won, reason && el("p", {}, reason), again);
    // Not the button: an Enter that ends the winning move must not deal again.
    this.status.focus({ preventScroll: true });
    [again, this.status].forEach(bringIntoView);
    await this.listSolutions();
  }

  private async reveal(): Promise<void> {
    this.listener.onReveal();
    await this.listSolutions();
    if (!this.hasWon) this.say("The solutions are below.");
  }

  private async listSolutions(): Promise<void> {
    fill(this.solutions, solutionsView(await ask("solutions", { ...this.puzzle, limit: SHOWN_SOLUTIONS })));
  }
}
