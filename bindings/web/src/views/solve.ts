// Solve: the distinct solutions of any puzzle, or the nearest value.
import { type Cause, puzzleOf } from "../address";
import { bringIntoView, el, fill, section } from "../dom";
import { ask } from "../engine";
import { attempt, PuzzleForm, SHOWN_SOLUTIONS, solutionsView, solutionView, type View, withProgress } from "../parts";
import type { Puzzle } from "../protocol";
import { noteAsShown, questionBeforeSpoiling } from "../spoilers";
import { counted, pretty } from "../text";

/** Above this, listing every solution or every value needs more than a tab should take. */
const MOST_CARDS_IN_FULL = 7;
const MOST_CARDS_IN_FULL_WITH_GLYPHS = 4;

export function solve(): View {
  const form = new PuzzleForm("solve", "Solve", { faces: true, glyphs: true });
  // What stops a later stage must not erase the outcome of an earlier one.
  const [status, fault] = [el("p", { class: "outcome", role: "status" }), el("p", { class: "fault", role: "status" })];
  const [progress, below] = [el("div", { class: "busy" }), el("div")];

  const search = async (puzzle: Puzzle, cause: Cause, results: HTMLElement, stage: (name: string) => void): Promise<void> => {
    const hand = await form.read(puzzle, cause);
    const question = questionBeforeSpoiling(hand);
    if (question) {
      fill(results, question);
      return bringIntoView(question);
    }
    const most = hand.hasGlyphs ? MOST_CARDS_IN_FULL_WITH_GLYPHS : MOST_CARDS_IN_FULL;
    const isSmall = hand.cards.length <= most;
    const note = (text: string): HTMLElement => el("p", { class: "note" }, text);

    stage("Looking for a solution");
    const first = await ask("solve", puzzle);
    status.textContent = `${pretty(hand.target)} ${first ? "can be made." : "cannot be made. That is a proof, not a guess."}`;
    if (first) fill(results, section("A solution", solutionView(first, true), !isSmall && !hand.hasGlyphs && note(`All solutions are listed for up to ${most} cards.`)));
    // The open rules fill a phone's screen, which must stay still for one who is setting them.
    if (cause !== "setting") bringIntoView(status);
    if (first) {
      noteAsShown(hand);
      if (!isSmall || hand.hasGlyphs) return;
      stage("Listing all the solutions");
      const all = await ask("solutions", { ...puzzle, limit: SHOWN_SOLUTIONS });
      status.textContent = `${pretty(hand.target)} can be made in ${counted(all.count, "way")}.`;
      return fill(results, solutionsView(all));
    }
    const oneCard = hand.cards.length === 1 && note(`This hand is the one card ${pretty(hand.cards.join())}. Put spaces between cards.`);
    fill(results, oneCard, hand.bounds && note(`The proof is for these rules. ${pretty(hand.bounds)}`), !isSmall && note(`The nearest value is shown for up to ${most} cards.`));
    stage("Looking for the nearest value");
    const nearest = isSmall ? await ask("nearest", puzzle) : null;
    if (!nearest) return;
    const value = pretty(`${nearest.line.value}${nearest.decimal ? ` (about ${nearest.decimal})` : ""}`);
    results.append(section(`The nearest value is ${value}, off by ${nearest.distance}`, solutionView(nearest, true)));
  };

  const lead = el("p", { class: "lead" }, "Up to 64 cards: integers, fractions such as 3/4, decimals, or A J Q K.");
  return {
    elements: [el("h1", { tabindex: "-1" }, "Solve any puzzle"), lead, form.element, status, fault, progress, below],
    async open(parameters, cause): Promise<void> {
      const [puzzle, results] = [puzzleOf(parameters), el("div", { id: "results", class: "stack", "aria-busy": "true" })];
      form.show(puzzle, cause);
      [status, fault].forEach((part) => fill(part));
      fill(below, results);
      await attempt(fault, () => withProgress(progress, (stage) => search(puzzle, cause, results, stage), cause), cause);
      results.removeAttribute("aria-busy");
    },
  };
}
