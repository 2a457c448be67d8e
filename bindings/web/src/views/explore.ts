// Explore: how the DP fills its tables, and what a hand reaches.
import { type Cause, puzzleOf, record } from "../address";
import { bringIntoView, el, fill, section } from "../dom";
import { ask, sideEngine } from "../engine";
import { attempt, PuzzleForm, refuseGlyphs, type View, withProgress } from "../parts";
import { type Hand, type Puzzle, Refusal, type Stated } from "../protocol";
import { noteAsShown, questionBeforeSpoiling } from "../spoilers";
import { pretty } from "../text";
import { writtenEquation } from "../written";
import { solutionTree } from "./lattice";
import { Lesson } from "./lesson";
import { workedPair } from "./lesson-text";
import { targetMap } from "./map";
import { race } from "./race";

/** Seven cards have 127 tables, which no longer make a picture. */
const MOST_CARDS = 6;

async function idea(rules: string): Promise<HTMLElement> {
  const [example] = await ask("fill", { cards: "3 4", target: "0", rules });
  const point = (title: string, text: string): HTMLElement => el("li", {}, el("b", {}, title), ` ${text}`);
  return section(
    "The idea",
    el(
      "ol",
      { class: "idea" },
      point("Keep a table for each group of cards.", "It lists every value that the group can make, using each of its cards once."),
      point("Build large tables from small ones.", "Split the group in two, in every way, and combine each value of one side with each value of the other. In make24, the function that does this is called fork."),
      point("Never do the same work twice.", "A value that comes up again is kept once, and a finished table is used again by every larger group. This is dynamic programming, or DP."),
    ),
    el("p", {}, "To combine two values is to try every operation on them. For example:"),
    ...(example?.worked ?? []).map(workedPair),
  );
}

/** Where a link leads: the step of the lesson, and the part of the view to scroll to. */
interface Start {
  step: number;
  part: "lesson" | "race" | undefined;
}

/** The lesson, the map and the race for one hand. Returns the search for its target. */
async function draw(content: HTMLElement, form: PuzzleForm, given: Puzzle, hand: Hand & Stated, start: Start): Promise<() => Promise<void>> {
  const [lanes, tree, how] = [el("div"), el("ul", { class: "tree" }), el("p", { class: "how", role: "status" })];
  let [puzzle, step] = [given, start.step];
  const note = (): void => record("explore", { ...puzzle, step: step || "" });
  // The view opens with its solution far down, and a game is spoilt only by what was on the screen.
  let solved: string | undefined;
  const noteIfSolved = (): void => void (solved && noteAsShown({ ...hand, target: solved }));
  const watcher = new IntersectionObserver((entries) => entries.some(({ isIntersecting }) => isIntersecting) && noteIfSolved());
  const lesson = new Lesson({ ...puzzle, rules: hand.rules }, await ask("tables", puzzle), step, (reached) => {
    step = reached;
    note();
    if (step > 0) noteIfSolved();
  });
  const show = (target: string): Promise<void> =>
    attempt(how, async () => {
      sideEngine.stop();
      lesson.light(undefined);
      fill(tree);
      fill(lanes, el("p", { class: "note" }, "Timing…"));
      how.textContent = pretty(`Looking for ${target}…`);
      const solution = await sideEngine.ask("solve", { ...puzzle, target });
      fill(how, ...(solution ? writtenEquation(solution.line) : [`${pretty(target)} cannot be made. ${pretty(hand.bounds)}`]));
      solved = solution ? target : undefined;
      watcher.disconnect();
      for (const part of [how, tree]) watcher.observe(part);
      if (step > 0) noteIfSolved();
      fill(tree, solution && solutionTree(solution.tree));
      lesson.light({ target, solution: solution?.tree });
      fill(lanes, ...race(await sideEngine.ask("compare", { ...puzzle, target }), solution !== null));
    });
  const pick = (target: string): void => {
    puzzle = { ...puzzle, target };
    note();
    form.show(puzzle, "setting");
    void show(target);
    bringIntoView(how);
  };
  const targets = el("div", { class: "columns even" }, targetMap(puzzle, hand.target, pick), el("div", {}, how, tree));
  const parts = { lesson: section("Watch the tables being filled", lesson.element), race: section("Three methods, timed here", lanes) };
  content.append(parts.lesson, section("Which targets can be made?", targets), parts.race);
  if (start.part === "lesson") parts.lesson.scrollIntoView();
  return async () => {
    await show(hand.target);
    // What stands above the race has its full height only now.
    if (start.part === "race") parts.race.scrollIntoView();
  };
}

export function explore(): View {
  const form = new PuzzleForm("explore", "Explore", { faces: true });
  const status = el("p", { class: "fault", role: "status" });
  const [progress, content] = [el("div", { class: "busy" }), el("div", { class: "stack" })];
  const lead = el("p", { class: "lead" }, "See how make24 finds every value of a hand without trying every expression.");

  const start = async (puzzle: Puzzle, at: Start, cause: Cause): Promise<(() => Promise<void>) | undefined> => {
    const hand = await form.read(puzzle, cause);
    refuseGlyphs(hand);
    if (hand.cards.length > MOST_CARDS) throw new Refusal(`Explore draws up to ${MOST_CARDS} cards; Solve takes more`, "cards");
    const question = questionBeforeSpoiling(hand);
    if (question) {
      fill(content, question);
      bringIntoView(question);
      return undefined;
    }
    const first = await idea(hand.rules);
    fill(content, first);
    if (cause === "button") first.scrollIntoView();
    return draw(content, form, puzzle, hand, at);
  };
  return {
    elements: [el("h1", { tabindex: "-1" }, "Explore a hand"), lead, form.element, status, progress, content],
    async open(parameters, cause): Promise<void> {
      const puzzle = puzzleOf({ cards: "1 3 4 6", ...parameters });
      form.show(puzzle, cause);
      [status, content].forEach((part) => fill(part));
      const step = Number(parameters.step) || 0;
      const part = parameters.at === "race" ? "race" : step > 0 && cause === "link" ? "lesson" : undefined;
      const work = (stage: (name: string) => void): ReturnType<typeof start> => {
        stage("Filling the tables");
        return start(puzzle, { step, part }, cause);
      };
      // The race has a worker of its own, and needs no stop button.
      await attempt(status, async () => (await withProgress(progress, work, cause))?.(), cause);
    },
  };
}
