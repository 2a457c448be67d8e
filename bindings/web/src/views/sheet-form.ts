// What a teacher chooses for a worksheet, and its form.
import { type Cause, go, type Parameters, rulesOf } from "../address";
import { gameFor, LEVELS } from "../deals";
import { afterAnyClick, checkbox, el, field, form, labelled, select, setValue, textInput } from "../dom";
import { type Deal, Refusal } from "../protocol";
import { RuleControls } from "../rule-controls";

/** As the link holds it. With `digits` it is a sheet of the four fours' kind, and only `game` counts beside them. */
export type Sheet = Record<"rules" | "deck" | "size" | "target" | "level" | "count" | "single" | "limit" | "seed" | "digits" | "game", string>;

const MOST_PUZZLES = 120;
const SIZES = { 2: "2", 3: "3", 4: "4", 5: "5", 6: "6" };
const PRESETS: Record<string, Partial<Sheet>> = {
  "Add and subtract to 10": { rules: "classic steps=whole ops=+- max-step=10", deck: "1..9", size: "3", target: "1..10", level: "any" },
  "Add and subtract to 20": { rules: "classic steps=whole ops=+- max-step=20", deck: "1..12", size: "3", target: "5..20", level: "any" },
  "Add, subtract and multiply": { rules: "classic steps=whole ops=+-* max-step=100", deck: "1..10", size: "3", target: "10..60", level: "any" },
  "24 without fractions": { rules: "classic steps=whole", deck: "1..9", size: "4", target: "24", level: "easy" },
  "The 24 game": { rules: "classic", deck: "1..13", size: "4", target: "24" },
  Countdown: { rules: "countdown", deck: "countdown", size: "6", target: "100..999" },
  "The four fours": { digits: "4444" },
  "The year game": { digits: String(new Date().getFullYear()), game: "year-game" },
};

export function sheetOf(parameters: Parameters): Sheet {
  const rules = rulesOf(parameters);
  const usual = gameFor(rules);
  const targets = usual.lowest === usual.highest ? `${usual.lowest}` : `${usual.lowest}..${usual.highest}`;
  const { deck = usual.deck, size = `${usual.size}`, target = targets, level = "easy", count = "12", single = "", limit = "", seed = "0", digits = "", game = "" } = parameters;
  return { rules, deck, size, target, level: level === "any" || level in LEVELS ? level : "easy", count, single, limit, seed, digits, game };
}

export function dealOf(sheet: Sheet): Deal {
  // People also write a range as 1-9 or 1 to 9.
  const withDots = (text: string): string => text.trim().replace(/(\d)\s*(\.\.|-|–|to)\s*/g, "$1..");
  const [, lowest, highest = lowest] = /^(-?\d{1,9})(?:\.\.(-?\d{1,9}))?$/.exec(withDots(sheet.target)) ?? [];
  const [count, size] = [Number(sheet.count), Number(sheet.size)];
  if (lowest === undefined) throw new Refusal("type a whole number such as 24, or a range such as 10..20", "target");
  if (!Number.isInteger(count) || count < 1 || count > MOST_PUZZLES) throw new Refusal(`a sheet has from 1 to ${MOST_PUZZLES} puzzles`, "count");
  if (!(size in SIZES)) throw new Refusal("a puzzle has from 2 to 6 cards", "size");
  const game = gameFor(sheet.rules, { deck: withDots(sheet.deck), size, lowest: Number(lowest), highest: Number(highest) });
  return { ...game, level: sheet.level, seed: Number(sheet.seed) || 0, count, single: sheet.single === "true", limitsCards: sheet.limit === "cards" };
}

export class SheetForm {
  readonly element: HTMLElement;
  readonly rules = new RuleControls({}, (isAnotherGame) => this.submit("setting", isAnotherGame ? this.usualOfTheGame() : {}));
  private readonly preset = select("preset", { "": "Your own", ...Object.fromEntries(Object.keys(PRESETS).map((name) => [name, name])) }, "");
  private readonly controls = {
    deck: textInput("deck", "", "1..9"),
    size: select("size", SIZES, ""),
    target: textInput("target", "", "24 or 10..20"),
    level: select("level", { any: "Mixed", ...LEVELS }, ""),
    count: textInput("count", ""),
    digits: textInput("digits", "", "4444 or 2027"),
  };
  private readonly single = checkbox("single");
  /** The parts that only one kind of sheet has. */
  private readonly forDeals: HTMLElement[];
  private readonly forDigits = field("Year or digits", this.controls.digits);
  private sheet = sheetOf({});

  constructor() {
    const { controls, preset, rules, single } = this;
    rules.others.open = true;
    preset.addEventListener("change", () => {
      rules.show(PRESETS[preset.value]?.rules ?? rules.text);
      this.submit("setting", { digits: "", game: "", ...PRESETS[preset.value] });
    });
    for (const choice of [controls.size, controls.level, single]) choice.addEventListener("change", () => this.submit("setting"));
    const deals = [
      el("div", { class: "row" }, field("Cards from", controls.deck), field("Cards each", controls.size), field("Target", controls.target), field("Difficulty", controls.level), field("How many", controls.count)),
      el("p", { class: "note" }, "Cards from a range such as 1..9 may come again. A list such as 1,2,5,5 has just those cards. No card is above the largest step."),
      rules.others,
    ];
    const oneSolution = labelled(single, "Exactly one solution each");
    this.forDeals = [rules.game, ...deals, oneSolution];
    this.element = form(
      { class: "panel sheet-form no-print" },
      () => this.submit("button"),
      el("div", { class: "row" }, field("Start from", preset), rules.game, this.forDigits),
      ...deals,
      el("div", { class: "flags" }, oneSolution, el("button", { id: "submit", class: "primary" }, "Make the sheet")),
    );
    // The old sheet hides while a field is typed in, so that it is not printed or shared by mistake.
    const isTyped = ({ target }: Event): boolean => target instanceof HTMLInputElement && target.type === "text";
    this.element.addEventListener("input", (event) => isTyped(event) && this.element.classList.add("edited"));
    this.element.addEventListener("focusout", () => afterAnyClick(this.element, () => this.element.matches(".edited") && this.submit("setting")));
  }

  show(given: Sheet, cause: Cause): void {
    // A sheet of digits leaves the hidden choices as they were.
    const sheet = given.digits ? { ...this.sheet, digits: given.digits, game: given.game } : given;
    const isChosen = (name: string): boolean => Object.entries({ digits: "", game: "", ...PRESETS[name] }).every(([key, value]) => sheet[key as keyof Sheet] === value);
    for (const [name, control] of Object.entries(this.controls)) setValue(control, sheet[name as keyof Sheet]);
    [this.sheet, this.single.checked, this.preset.value] = [sheet, sheet.single === "true", Object.keys(PRESETS).find(isChosen) ?? (sheet.digits && (sheet.game ? "The year game" : "The four fours"))];
    this.forDigits.hidden = !sheet.digits;
    for (const field of this.forDeals) field.hidden = !this.forDigits.hidden;
    if (cause === "link") this.rules.show(sheet.rules);
    this.element.classList.remove("edited");
  }

  submit(cause: Cause, changes: Partial<Sheet> = {}): void {
    const values = Object.fromEntries(Object.entries(this.controls).map(([name, { value }]) => [name, value || " "]));
    const digits = changes.digits ?? (this.sheet.digits && values.digits);
    // Links without a `limit` were made before the largest step limited the cards, and keep their puzzles.
    const deal = { ...this.sheet, ...values, rules: this.rules.take(), single: this.single.checked ? "true" : "", limit: "cards", ...changes };
    go("worksheet", digits ? { digits, game: deal.game } : { ...deal, digits, game: "" }, cause);
  }

  /** Another game brings its own cards and targets, in place of those that were only the last game's usual ones. */
  private usualOfTheGame(): Partial<Sheet> {
    const [old, usual] = [sheetOf({ rules: this.sheet.rules }), sheetOf({ rules: this.rules.text })];
    const untouched = (["deck", "size", "target"] as const).filter((name) => this.controls[name].value === old[name]);
    return Object.fromEntries(untouched.map((name) => [name, usual[name]]));
  }
}
