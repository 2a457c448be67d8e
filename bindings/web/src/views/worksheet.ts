// A sheet of puzzles to print, with its answer key on a page of its own.
import { go, type Parameters } from "../address";
import { deal, randomSeed } from "../deals";
import { button, el, fill } from "../dom";
import { attempt } from "../parts";
import { pretty } from "../text";

const PUZZLES = 12;

export function worksheet({ rules = "classic", level = "easy", seed = "0" }: Parameters): HTMLElement[] {
  const [sheet, key] = [el("ol", { class: "sheet" }), el("ol", { class: "sheet key" })];
  const status = el("p", { class: "fault", role: "status" });
  void attempt(status, async () => {
    const puzzles = await deal(rules, level, Number(seed) || 0, PUZZLES);
    const tiles = (cards: string[]): HTMLElement[] => cards.map((card) => el("span", { class: "tile" }, card));
    const line = (target: string): HTMLElement => el("div", { class: "blank" }, `= ${target}`);
    fill(sheet, ...puzzles.map(({ cards, target }) => el("li", {}, el("div", {}, ...tiles(cards)), line(target))));
    fill(key, ...puzzles.map(({ solution, target }) => el("li", {}, pretty(`${solution} = ${target}`))));
  });

  const task =
    rules === "countdown"
      ? "Make each target with + − × ÷ from any of its cards, each once at most. Every step must make a positive whole number."
      : "Make each target with + − × ÷ and brackets. Use every card exactly once.";
  const again = (): void => go("worksheet", { rules, level, seed: randomSeed() });
  return [
    el("h1", { tabindex: "-1" }, "Worksheet"),
    el("p", { class: "lead" }, task),
    el("div", { class: "actions no-print" }, button("Print", () => print(), { class: "primary" }), button("Other puzzles", again, { id: "again" })),
    status,
    el("section", { class: "panel", "aria-label": "Puzzles" }, sheet),
    el("section", { class: "panel new-page" }, el("h2", {}, "Answer key"), key),
  ];
}
