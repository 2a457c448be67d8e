// The controls for every rule.
import { afterAnyClick, checkbox, el, field, labelled, select, textInput } from "./dom";
import { GAMES, OPERATORS, parseRules, type Rules, rulesText } from "./rules";

const GAME_NAMES = { classic: "Classic", countdown: "Countdown" };
const GLYPH_GAME_NAMES = { "four-fours": "Four fours", tchisla: "Tchisla", "year-game": "The year game" };
const USES = { all: "Every card", any: "Any of the cards" };
const STEPS = { any: "Any number", integer: "No fractions", whole: "No fractions or negatives", natural: "No fractions, negatives or 0" };
const UNARY = { sqrt: "Square roots", factorial: "Factorials", "double-factorial": "Double factorials", negate: "Negation" };
const DECIMALS = { none: "None", point: "With a point, as in .4", repeating: "Repeating ones too" };

/** The options that only some views have a use for. */
export interface Offered {
  faces?: boolean;
  glyphs?: boolean;
}

export class RuleControls {
  /** The choice of a game, and all the other rules folded away. */
  readonly game: HTMLElement;
  readonly others: HTMLDetailsElement;
  private readonly games: HTMLSelectElement;
  private readonly use = select("use", USES, "");
  private readonly steps = select("steps", STEPS, "");
  private readonly maxStep = textInput("max-step", "", "no limit");
  private readonly ops = OPERATORS.map((operator) => ({ ...operator, box: checkbox(`op-${operator.name.replaceAll(" ", "-")}`) }));
  private readonly inOrder = checkbox("in-order");
  private readonly join = checkbox("join");
  private readonly tenFaces = checkbox("faces");
  private readonly faces = labelled(this.tenFaces, "J, Q and K count 10");
  private readonly unary = Object.entries(UNARY).map(([name, label]) => ({ name, label, box: checkbox(name) }));
  private readonly decimals = select("decimals", DECIMALS, "none");
  /** These two come with a game or a link, and have no control. */
  private domain: Pick<Rules, "maxDigits" | "zeroPower"> = parseRules("classic");
  /** The rules that the view was last given, or last gave. */
  private applied = "";

  /** `onChange` learns whether another game was chosen, and not just one rule. */
  constructor(
    private readonly offered: Offered,
    onChange: (isAnotherGame: boolean) => void,
  ) {
    const ops = this.ops.map(({ box, sign, name }) => labelled(box, sign === "^" ? "^ (power)" : sign, name));
    const glyphs = offered.glyphs && el("div", { class: "flags" }, ...this.unary.map(({ box, label }) => labelled(box, label)), field("Decimals", this.decimals));
    this.games = select("rules", { ...GAME_NAMES, ...(offered.glyphs && GLYPH_GAME_NAMES), other: "Other" }, "");
    this.game = field("Rules", this.games);
    this.others = el(
      "details",
      { class: "other-rules" },
      el("summary", {}, "Other rules"),
      el("fieldset", {}, el("legend", {}, "Operations"), ...ops),
      el("div", { class: "row" }, field("A solution uses", this.use), field("Each step makes", this.steps), field("Largest step", this.maxStep)),
      el("div", { class: "flags" }, labelled(this.inOrder, "Keep the order"), labelled(this.join, "Join cards: 1 and 2 make 12"), this.faces),
      glyphs,
    );
    const apply = (isAnotherGame: boolean): void => {
      if (this.text !== this.applied) onChange(isAnotherGame);
    };
    // A field changes when the pointer goes down elsewhere, and that click must land before anything moves.
    this.others.addEventListener("change", ({ target }) => (target === this.maxStep ? afterAnyClick(this.others, () => apply(false)) : apply(false)));
    this.games.addEventListener("change", () => {
      this.set(parseRules(this.games.value));
      apply(true);
    });
  }

  get text(): string {
    return rulesText(this.rules);
  }

  /** The rules, for the view to go on with. A change that still waits for the end of a click is then done. */
  take(): string {
    this.nameTheGame();
    return (this.applied = this.text);
  }

  /** Shows the rules of a link. Call it again with the engine's text, as a link may spell them in other ways. */
  show(text: string): void {
    const isFirst = this.applied === "";
    this.set(parseRules(text));
    this.applied = this.text;
    if (isFirst && !Object.hasOwn(GAMES, text)) this.others.open = true;
  }

  private get rules(): Rules {
    return {
      use: this.use.value,
      steps: this.steps.value,
      ops: this.ops.map(({ box, symbol }) => (box.checked ? symbol : "")).join(""),
      maxStep: this.maxStep.value.trim(),
      inOrder: this.inOrder.checked,
      join: this.join.checked,
      tenFaces: this.tenFaces.checked,
      unary: this.unary.flatMap(({ box, name }) => (box.checked ? name : [])).join(",") || "none",
      decimals: this.decimals.value || "none",
      maxDigits: this.domain.maxDigits,
      zeroPower: this.domain.zeroPower,
    };
  }

  private set(rules: Rules): void {
    [this.use.value, this.steps.value, this.maxStep.value] = [rules.use, rules.steps, rules.maxStep];
    for (const { box, symbol } of this.ops) box.checked = rules.ops.includes(symbol);
    [this.inOrder.checked, this.join.checked, this.tenFaces.checked] = [rules.inOrder, rules.join, rules.tenFaces];
    this.domain = rules;
    this.faces.hidden = !this.offered.faces && !rules.tenFaces;
    if (this.offered.glyphs) {
      for (const { box, name } of this.unary) box.checked = rules.unary.split(",").includes(name);
      this.decimals.value = rules.decimals;
    }
    this.nameTheGame();
  }

  /** A game is named only while its own rules, and no others, are in force. */
  private nameTheGame(): void {
    const { text } = this;
    this.games.value = [...this.games.options].some(({ value }) => value === text) ? text : "other";
    for (const option of this.games.options) option.hidden = option.disabled = option.value === "other" && !option.selected;
  }
}
