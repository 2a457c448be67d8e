// Pieces that several views share.
import { go } from "./address";
import { button, el, field, form, setFault, textInput } from "./dom";
import { ask, engine, Refusal, Stopped } from "./engine";
import type { Hand, Puzzle, Solution, Solutions, Stated } from "./protocol";
import { RuleControls } from "./rule-controls";
import { counted, pretty, sentence } from "./text";

export const SHOWN_SOLUTIONS = 50;

/** The form, and a way to read its puzzle that also states the rules under it. */
export function puzzleForm(view: string, action: string, puzzle: Puzzle): [HTMLElement, () => Promise<Hand & Stated>] {
  const [cards, target] = [textInput("cards", puzzle.cards, "3 3 8 8"), textInput("target", puzzle.target)];
  // A link leaves out what is empty, which would bring back the example.
  const submit = (): void => go(view, { cards: cards.value || " ", target: target.value || " ", rules: rules.text });
  const [rules, words] = [new RuleControls(puzzle.rules, submit), el("p", { class: "note words" })];
  const send = el("button", { id: "submit", class: "primary" }, action);
  const element = form({ class: "panel puzzle-form" }, submit, field("Cards", cards), field("Target", target), rules.game, send, rules.others, words);
  // What stands below belongs to the puzzle as it was.
  element.addEventListener("input", () => element.classList.add("edited"));
  const read = async (): Promise<Hand & Stated> => {
    const hand = await ask("read", puzzle);
    rules.show(hand.rules);
    words.textContent = pretty(hand.words);
    return hand;
  };
  return [element, read];
}

/** Runs a view's work, and shows what goes wrong: beside its field, or else in `status`. */
export async function attempt(status: HTMLElement, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof Stopped) return;
    if (!(error instanceof Refusal)) throw error;
    const message = sentence(error.field ? error.message : pretty(error.message));
    status.textContent = setFault(error.field, message) ? "" : message;
  }
}

/** Shows the stage, the time and a stop button while some work takes noticeably long. */
export async function withProgress(place: HTMLElement, work: (stage: (name: string) => void) => Promise<void>): Promise<void> {
  const [bar, label] = [el("progress", { "aria-label": "Progress of the search" }), el("span", { class: "note" })];
  const halt = (): void => engine.stop(new Refusal("the search was stopped before its end"));
  const row = el("div", { class: "progress" }, label, bar, button("Stop", halt));
  const start = performance.now();
  let [stage, pass, done] = ["Working", 1, 0];
  const timer = setInterval(() => {
    label.textContent = `${stage}${pass > 1 ? `, stage ${pass}` : ""}: ${Math.floor((performance.now() - start) / 1000)} s`;
    if (!place.contains(row)) place.append(row);
  }, 200);
  engine.onProgress = (fraction): void => {
    if (!fraction) return bar.removeAttribute("value");
    [pass, done] = [pass + Number(fraction < done), fraction];
    bar.value = fraction;
  };
  try {
    await work((name) => {
      [stage, pass, done] = [name, 1, 0];
      bar.removeAttribute("value");
    });
  } finally {
    clearInterval(timer);
    if (row.contains(document.activeElement)) document.getElementById("submit")?.focus();
    row.remove();
  }
}

export function equation({ text, tree }: Solution): string {
  return pretty(`${text} = ${tree.value}`);
}

export function solutionView(solution: Solution, open: boolean): HTMLElement {
  const steps = solution.steps.map((step) => el("li", {}, pretty(step)));
  return el("details", { class: "solution", open }, el("summary", {}, equation(solution)), el("ol", {}, ...steps));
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
