// Explore: how the DP fills its tables, and what a hand reaches.
import { type Parameters, puzzleOf, record } from "../address";
import { bringIntoView, el, fill, section } from "../dom";
import { ask, Refusal, sideEngine } from "../engine";
import { attempt, equation, puzzleForm, withProgress } from "../parts";
import { pretty } from "../text";
import { solutionTree } from "./lattice";
import { Lesson } from "./lesson";
import { workedPair } from "./lesson-text";
import { targetMap } from "./map";
import { race } from "./race";

/** Seven cards have 127 tables, which no longer make a picture. */
const MOST_CARDS = 6;

async function idea(): Promise<HTMLElement> {
  const [example] = await ask("fill", { cards: "3 4", target: "0", rules: "classic" });
  const point = (title: string, text: string): HTMLElement => el("li", {}, el("b", {}, title), ` ${text}`);
  return section(
    "The idea",
    el(
      "ol",
      { class: "idea" },
      point("Keep a table for each group of cards.", "It lists every value that the group can make, using each of its cards once."),
      point("Build large tables from small ones.", "Split the group in two, in every way, and join each value of one side with each value of the other. In make24, the function that does this is called fork."),
      point("Never do the same work twice.", "A value that comes up again is kept once, and a finished table is used again by every larger group. This is dynamic programming, or DP."),
    ),
    el("p", {}, "To join two values is to try every operation on them. For example:"),
    ...(example?.worked ?? []).map(workedPair),
  );
}

export function explore(parameters: Parameters): HTMLElement[] {
  const puzzle = puzzleOf({ cards: "1 3 4 6", ...parameters });
  const [form, read] = puzzleForm("explore", "Explore", puzzle);
  const status = el("p", { class: "fault", role: "status" });
  const [progress, content, lanes, tree] = [el("div"), el("div", { class: "stack" }), el("div"), el("ul", { class: "tree" })];
  const how = el("p", { class: "how", role: "status" });

  const show = (lesson: Lesson, target: string): Promise<void> =>
    attempt(how, async () => {
      sideEngine.stop();
      lesson.light(undefined);
      fill(tree);
      fill(lanes, el("p", { class: "note" }, "Timing…"));
      how.textContent = pretty(`Looking for ${target}…`);
      const solution = await sideEngine.ask("solve", { ...puzzle, target });
      how.textContent = solution ? equation(solution) : `${pretty(target)} cannot be made.`;
      fill(tree, solution && solutionTree(solution.tree));
      lesson.light(solution?.tree);
      fill(lanes, ...race(await sideEngine.ask("compare", { ...puzzle, target }), solution !== null));
    });
  const start = async (stage: (name: string) => void): Promise<void> => {
    const hand = await read();
    if (hand.cards.length > MOST_CARDS) throw new Refusal(`Explore draws up to ${MOST_CARDS} cards; Solve takes more`, "cards");
    stage("Filling the tables");
    fill(content, await idea());
    const lesson = new Lesson({ ...puzzle, rules: hand.rules }, await ask("tables", puzzle));
    const pick = (target: string): void => {
      record("explore", { ...puzzle, target });
      const field = document.getElementById("target");
      if (field instanceof HTMLInputElement) field.value = target;
      void show(lesson, target);
      bringIntoView(how);
    };
    const targets = el("div", { class: "columns even" }, targetMap(puzzle, hand.target, pick), el("div", {}, how, tree));
    content.append(section("Watch the tables being filled", lesson.element), section("Which targets can be made?", targets), section("Three methods, timed here", lanes));
    void show(lesson, hand.target);
  };
  void attempt(status, () => withProgress(progress, start));

  return [
    el("h1", { tabindex: "-1" }, "Explore a hand"),
    el("p", { class: "lead" }, "See how make24 finds every value of a hand without trying every expression."),
    form,
    status,
    progress,
    content,
  ];
}
