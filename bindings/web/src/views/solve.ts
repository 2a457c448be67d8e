// Solve: the distinct solutions of any puzzle, or the nearest value.
import { type Parameters, puzzleOf } from "../address";
import { bringIntoView, el, fill, section } from "../dom";
import { ask } from "../engine";
import { attempt, puzzleForm, SHOWN_SOLUTIONS, solutionsView, solutionView, withProgress } from "../parts";
import { counted, pretty } from "../text";

/** Above this, listing every solution or every value needs more than a tab should take. */
const MOST_CARDS_IN_FULL = 7;

export function solve(parameters: Parameters): HTMLElement[] {
  const puzzle = puzzleOf(parameters);
  const [form, read] = puzzleForm("solve", "Solve", puzzle);
  // What stops a later stage must not erase the outcome of an earlier one.
  const [status, fault] = [el("p", { class: "outcome", role: "status" }), el("p", { class: "fault", role: "status" })];
  const [progress, results] = [el("div"), el("div", { id: "results", "aria-busy": "true" })];

  const search = async (stage: (name: string) => void): Promise<void> => {
    const hand = await read();
    const isSmall = hand.cards.length <= MOST_CARDS_IN_FULL;
    const note = (what: string): HTMLElement | false =>
      !isSmall && el("p", { class: "note" }, `${what} for up to ${MOST_CARDS_IN_FULL} cards.`);

    stage("Looking for a solution");
    const first = await ask("solve", puzzle);
    status.textContent = `${pretty(hand.target)} ${first ? "can be made." : "cannot be made. That is a proof, not a guess."}`;
    // The open rules fill a phone's screen, which must stay still for one who is setting them.
    if (!document.activeElement?.closest("details")) bringIntoView(status);
    if (first) {
      fill(results, section("A solution", solutionView(first, true), note("All solutions are listed")));
      if (!isSmall) return;
      stage("Listing all the solutions");
      const all = await ask("solutions", { ...puzzle, limit: SHOWN_SOLUTIONS });
      status.textContent = `${pretty(hand.target)} can be made in ${counted(all.count, "way")}.`;
      return fill(results, solutionsView(all));
    }
    stage("Looking for the nearest value");
    const nearest = isSmall ? await ask("nearest", puzzle) : null;
    const title = nearest && `The nearest value is ${pretty(nearest.tree.value)}, off by ${nearest.distance}`;
    fill(results, nearest && section(title ?? "", solutionView(nearest, true)), note("The nearest value is shown"));
  };
  void attempt(fault, () => withProgress(progress, search)).finally(() => results.removeAttribute("aria-busy"));

  return [
    el("h1", { tabindex: "-1" }, "Solve any puzzle"),
    el("p", { class: "lead" }, "Up to 64 cards: integers, fractions such as 3/4, decimals, or A J Q K."),
    form,
    status,
    fault,
    progress,
    results,
  ];
}
