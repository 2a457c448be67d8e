// Explore: what a hand reaches, and how the DP finds out.
import { type Parameters, puzzleOf, record } from "../address";
import { el, fill, section } from "../dom";
import { ask, Refusal } from "../engine";
import { attempt, equation, puzzleForm, withProgress } from "../parts";
import type { Timing } from "../protocol";
import { counted, duration, pretty } from "../text";
import { Lattice } from "./lattice";
import { targetMap } from "./map";

/** Seven cards have 127 tables, which no longer make a picture. */
const MOST_CARDS = 6;

const IDEA =
  "Each box is a table of every value that those cards can make. To fill one, fork splits its cards in two " +
  "in every way, and joins each value of one side with each value of the other. A table is filled once and " +
  "then reused, which is why this beats trying every expression. Choose a box to see its splits.";

function race(timings: { dp: Timing; enumerator: Timing }): HTMLElement[] {
  const slowest = Math.max(timings.dp.seconds, timings.enumerator.seconds);
  const lane = (name: string, { finished, work, seconds }: Timing): HTMLElement => {
    const bar = el("span");
    bar.style.width = `${(100 * seconds) / slowest}%`;
    const figures = `${finished ? "" : "gave up after "}${duration(seconds)}, ${counted(work, "pair")}`;
    return el("div", { class: "lane" }, el("b", {}, name), el("span", {}, figures), el("div", { class: "bar" }, bar));
  };
  return [lane("Subset DP", timings.dp), lane("Enumeration", timings.enumerator)];
}

export function explore(parameters: Parameters): HTMLElement[] {
  const puzzle = puzzleOf(parameters);
  const [form, read] = puzzleForm("explore", "Explore", puzzle);
  const status = el("p", { class: "fault", role: "status" });
  const [progress, content, lanes] = [el("div"), el("div", { class: "columns halves" }), el("div")];
  const how = el("p", { class: "how", role: "status" });

  const show = async (lattice: Lattice, target: string): Promise<void> => {
    const solution = await ask("solve", { ...puzzle, target });
    how.textContent = solution ? equation(solution) : `${pretty(target)} cannot be made.`;
    lattice.light(solution?.tree);
    fill(lanes, ...race(await ask("compare", { ...puzzle, target })));
  };
  const start = async (): Promise<void> => {
    const hand = await read();
    if (hand.cards.length > MOST_CARDS) throw new Refusal(`Explore draws up to ${MOST_CARDS} cards; Solve takes more`, "cards");
    const lattice = new Lattice(await ask("tables", puzzle));
    const pick = (target: string): void => {
      record("explore", { ...puzzle, target });
      const field = document.getElementById("target");
      if (field instanceof HTMLInputElement) field.value = target;
      status.textContent = "";
      void attempt(status, () => show(lattice, target));
    };
    const timing = section("Two methods, timed here", lanes, el("p", { class: "note" }, "The gap is widest where there is no solution, and grows with every card."));
    fill(
      content,
      el("div", { class: "stack" }, section("Which targets can be made?", targetMap(puzzle, hand.target, pick), how), timing),
      section("How the tables find it", el("p", { class: "note" }, IDEA), lattice.element),
    );
    await show(lattice, hand.target);
  };
  void attempt(status, () => withProgress(progress, start));

  return [
    el("h1", { tabindex: "-1" }, "Explore a hand"),
    el("p", { class: "lead" }, "Choose a target on the map, and watch its solution light up in the tables."),
    form,
    status,
    progress,
    content,
  ];
}
