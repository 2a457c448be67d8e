// Pieces that several views share.
import { type Cause, go, type Parameters } from "./address";
import { bringIntoView, button, el, field, form, setFault, setValue, textInput } from "./dom";
import { ask, engine, Stopped } from "./engine";
import { type Hand, type Puzzle, Refusal, type Solution, type Solutions, type Stated } from "./protocol";
import { type Offered, RuleControls } from "./rule-controls";
import { counted, pretty, sentence } from "./text";
import { writtenEquation } from "./written";

export const SHOWN_SOLUTIONS = 50;

/** A view is built once, and then opens one address after another. */
export interface View {
  elements: HTMLElement[];
  open(parameters: Parameters, cause: Cause): Promise<void>;
}

export class PuzzleForm {
  readonly element: HTMLElement;
  private readonly cards = textInput("cards", "", "3 3 8 8");
  private readonly target = textInput("target", "");
  private readonly words = el("p", { class: "note words" });
  private readonly rules: RuleControls;

  constructor(view: string, action: string, offered: Offered) {
    // A link leaves out what is empty, which would bring back the example.
    const submit = (cause: Cause): void => go(view, { cards: this.cards.value || " ", target: this.target.value || " ", rules: this.rules.take() }, cause);
    this.rules = new RuleControls(offered, () => submit("setting"));
    const controls = [field("Cards", this.cards), field("Target", this.target), this.rules.game, el("button", { id: "submit", class: "primary" }, action)];
    this.element = form({ class: "panel puzzle-form" }, () => submit("button"), ...controls, this.rules.others, this.words);
    // What stands below belongs to the puzzle as it was.
    for (const field of [this.cards, this.target]) field.addEventListener("input", () => this.element.classList.add("edited"));
  }

  show({ cards, target, rules }: Puzzle, cause: Cause): void {
    setValue(this.cards, cards);
    setValue(this.target, target);
    if (cause === "link") this.rules.show(rules);
    this.element.classList.remove("edited");
  }

  /** Reads the puzzle, and states its rules under the form. */
  async read(puzzle: Puzzle, cause: Cause): Promise<Hand & Stated> {
    const hand = await ask("read", puzzle);
    if (cause === "link" && hand.rules !== puzzle.rules) this.rules.show(hand.rules);
    this.words.textContent = pretty(hand.words);
    return hand;
  }
}

export function refuseGlyphs({ hasGlyphs }: Stated): void {
  if (hasGlyphs) throw new Refusal("only Solve takes roots, factorials, negation and decimals");
}

/** Runs a view's work, and shows what goes wrong: beside its field, or else in `status`. After a press
 * of a main button, that is brought into view. */
export async function attempt(status: HTMLElement, work: () => Promise<void>, cause?: Cause): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof Stopped) return;
    if (!(error instanceof Refusal)) throw error;
    const message = sentence(error.field ? error.message : pretty(error.message));
    const place = setFault(error.field, message);
    const setting = document.querySelector(`label[for="${error.field}"]`)?.textContent;
    status.textContent = place ? "" : setting ? `${setting}: ${message}` : message;
    if (cause === "button") bringIntoView(place?.parentElement ?? status);
  }
}

/** Shows the stage, the time and a stop button while some work of one engine takes noticeably long. */
export async function withProgress<T>(place: HTMLElement, work: (stage: (name: string) => void) => Promise<T>, cause?: Cause, running = engine): Promise<T> {
  const [bar, label] = [el("progress", { "aria-label": "Progress of the search" }), el("span", { class: "note" })];
  const halt = (): void => void running.stop(new Refusal("the search was stopped before its end"));
  const stop = button("Stop", halt);
  // A field that lost the focus would apply what was typed, and so start another search.
  stop.addEventListener("mousedown", (event) => event.preventDefault());
  const row = el("div", { class: "progress" }, label, bar, stop);
  const start = performance.now();
  let [stage, pass, done] = ["Working", 1, 0];
  const timer = setInterval(() => {
    label.textContent = `${stage}${pass > 1 ? `, stage ${pass}` : ""}: ${Math.floor((performance.now() - start) / 1000)} s`;
    if (place.contains(row)) return;
    place.append(row);
    if (cause === "button") bringIntoView(row);
  }, 200);
  running.onProgress = (fraction): void => {
    if (!fraction) return bar.removeAttribute("value");
    [pass, done] = [pass + Number(fraction < done), fraction];
    bar.value = fraction;
  };
  try {
    return await work((name) => {
      [stage, pass, done] = [name, 1, 0];
      bar.removeAttribute("value");
    });
  } finally {
    clearInterval(timer);
    const mainButton = place.closest("section")?.querySelector<HTMLElement>(".primary") ?? document.getElementById("submit");
    if (row.contains(document.activeElement)) mainButton?.focus({ preventScroll: true });
    row.remove();
  }
}

export function solutionView({ line, steps }: Solution, open: boolean): HTMLElement {
  const lines = steps.map((step) => el("li", {}, ...writtenEquation(step)));
  return el("details", { class: "solution", open }, el("summary", {}, ...writtenEquation(line)), el("ol", {}, ...lines));
}

export function solutionsView({ count, shown }: Solutions): HTMLElement {
  return el(
    "section",
    { class: "panel" },
    el("h2", {}, counted(count, "distinct solution")),
    count > shown.length && el("p", { class: "note" }, `Here are the simplest ${shown.length}.`),
    ...shown.map((solution, place) => solutionView(solution, place === 0)),
  );
}

/** A key to a picture: each of its looks, and what that means. */
export function legend(meanings: Record<string, string>): HTMLElement {
  return el("ul", { class: "legend" }, ...Object.entries(meanings).map(([look, text]) => el("li", {}, el("i", { class: look }), text)));
}
