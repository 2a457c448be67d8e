// Pieces that several views share.
import { go } from "./address";
import { RULES } from "./deals";
import { button, el, field, fill, form, select, setFault, textInput } from "./dom";
import { onProgress, Refusal, stop, Stopped } from "./engine";
import type { Puzzle, Solution, Solutions } from "./protocol";
import { counted, pretty, sentence } from "./text";

export const SHOWN_SOLUTIONS = 50;

const USES = { "": "As the rules say", all: "Every card", any: "Any of the cards" };
const STEPS = {
  "": "As the rules say",
  any: "Any number",
  integer: "An integer",
  whole: "An integer from 0 up",
  natural: "An integer from 1 up",
};

export function puzzleForm(view: string, action: string, puzzle: Puzzle): HTMLElement {
  const controls = {
    cards: textInput("cards", puzzle.cards, "3 3 8 8"),
    target: textInput("target", puzzle.target),
    rules: select("rules", RULES, puzzle.rules),
    use: select("use", USES, puzzle.use),
    steps: select("steps", STEPS, puzzle.steps),
  };
  const values = (): object => Object.fromEntries(Object.entries(controls).map(([name, { value }]) => [name, value]));
  return form(
    { class: "panel puzzle-form" },
    () => go(view, { ...values(), cards: controls.cards.value || " ", target: controls.target.value || " " }),
    field("Cards", controls.cards),
    field("Target", controls.target),
    field("Rules", controls.rules),
    el("button", { id: "submit", class: "primary" }, action),
    el(
      "details",
      { open: puzzle.use !== "" || puzzle.steps !== "" },
      el("summary", {}, "Other rules"),
      el("div", { class: "row" }, field("A solution uses", controls.use), field("Each step makes", controls.steps)),
    ),
  );
}

/** Runs a view's work, and shows what goes wrong: beside its field, or else in `status`. */
export async function attempt(status: HTMLElement, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof Stopped) return;
    if (!(error instanceof Refusal)) throw error;
    const message = sentence(error.message);
    status.textContent = setFault(error.field, message) ? "" : message;
  }
}

/** Shows a progress bar and a stop button while some work takes noticeably long. */
export async function withProgress(place: HTMLElement, work: () => Promise<void>): Promise<void> {
  const bar = el("progress", { "aria-label": "Progress of the search" });
  const halt = (): void => stop(new Refusal("the search was stopped before its end"));
  const timer = setTimeout(() => fill(place, el("div", { class: "progress" }, bar, button("Stop", halt))), 200);
  onProgress((fraction) => (fraction ? bar.setAttribute("value", String(fraction)) : bar.removeAttribute("value")));
  try {
    await work();
  } finally {
    clearTimeout(timer);
    if (place.contains(document.activeElement)) document.getElementById("submit")?.focus();
    fill(place);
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
