// The controls for every rule.
import { checkbox, el, field, labelled, select, textInput } from "./dom";
import { gameOf, GAMES, OPERATORS, parseRules, rulesText } from "./rules";

const GAME_NAMES = { classic: "Classic", countdown: "Countdown", other: "Other" };
const USES = { all: "Every card", any: "Any of the cards" };
const STEPS = { any: "Any number", integer: "No fractions", whole: "No fractions or negatives", natural: "No fractions, negatives or 0" };

/** A change rebuilds the view, which must not fold these away under the user's hand. */
let isOpen = false;

export class RuleControls {
  /** The choice of a game, and all the other rules folded away. */
  readonly game: HTMLElement;
  readonly others: HTMLDetailsElement;
  private readonly games = select("rules", GAME_NAMES, "");
  private readonly use = select("use", USES, "");
  private readonly steps = select("steps", STEPS, "");
  private readonly maxStep = textInput("max-step", "", "no limit");
  private readonly ops = OPERATORS.map((own) => ({ ...own, box: checkbox(`op-${own.name.replaceAll(" ", "-")}`) }));
  private readonly inOrder = checkbox("in-order");
  private readonly join = checkbox("join");
  private readonly tenFaces = checkbox("faces");

  constructor(text: string, onChange: () => void) {
    const ops = this.ops.map(({ box, sign, name }) => labelled(box, sign === "^" ? "^ (power)" : sign, name));
    this.game = field("Rules", this.games);
    this.others = el(
      "details",
      { class: "other-rules", open: isOpen || !(text in GAMES) },
      el("summary", {}, "Other rules"),
      el("fieldset", {}, el("legend", {}, "Operations"), ...ops),
      el("div", { class: "row" }, field("A solution uses", this.use), field("Each step makes", this.steps), field("Largest step", this.maxStep)),
      el("div", { class: "flags" }, labelled(this.inOrder, "Keep the order"), labelled(this.join, "Join cards: 1 and 2 make 12"), labelled(this.tenFaces, "J, Q and K count 10")),
    );
    this.show(text);
    this.others.addEventListener("change", () => {
      isOpen = true;
      onChange();
    });
    this.games.addEventListener("change", () => {
      const { use, steps } = parseRules(this.games.value);
      [this.use.value, this.steps.value] = [use, steps];
      onChange();
    });
  }

  get text(): string {
    return rulesText({
      use: this.use.value,
      steps: this.steps.value,
      ops: this.ops.map(({ box, symbol }) => (box.checked ? symbol : "")).join(""),
      maxStep: this.maxStep.value.trim(),
      inOrder: this.inOrder.checked,
      join: this.join.checked,
      tenFaces: this.tenFaces.checked,
    });
  }

  /** Call it again with the engine's text, as a link may spell its rules in other ways. */
  show(text: string): void {
    const rules = parseRules(text);
    this.games.value = gameOf(rules) ?? "other";
    for (const option of this.games.options) option.hidden = option.disabled = option.value === "other" && !option.selected;
    [this.use.value, this.steps.value, this.maxStep.value] = [rules.use, rules.steps, rules.maxStep];
    for (const { box, symbol } of this.ops) box.checked = rules.ops.includes(symbol);
    [this.inOrder.checked, this.join.checked, this.tenFaces.checked] = [rules.inOrder, rules.join, rules.tenFaces];
  }
}
