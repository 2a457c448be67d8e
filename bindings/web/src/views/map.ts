// A hundred whole targets at a time, with those that the hand reaches filled in.
import { button, el, fill } from "../dom";
import { ask } from "../engine";
import { attempt, legend, withProgress } from "../parts";
import type { Puzzle } from "../protocol";
import { pretty } from "../text";

const MOVES = new Map([["ArrowLeft", -1], ["ArrowRight", 1], ["ArrowUp", -10], ["ArrowDown", 10]]);

export function targetMap(puzzle: Puzzle, target: string, onPick: (target: string) => void): HTMLElement {
  let chosen = Number(target);
  let lowest = Math.abs(chosen) < 1e12 ? Math.floor((chosen - 1) / 100) * 100 + 1 : 1;
  const grid = el("div", { class: "map", role: "group", "aria-label": "Targets. Arrow keys move between them." });
  const caption = el("p", { class: "note", role: "status" });
  const progress = el("div", { class: "busy" });
  const cells = (): HTMLButtonElement[] => [...grid.querySelectorAll("button")];

  /** One cell is a tab stop, so that the keyboard passes the grid in one press. */
  const mark = (): void => {
    const stop = cells()[chosen - lowest] ?? cells()[0];
    for (const cell of cells()) {
      cell.tabIndex = cell === stop ? 0 : -1;
      cell.setAttribute("aria-pressed", String(cell.value === String(chosen)));
    }
  };
  const pick = (value: number): void => {
    chosen = value;
    mark();
    onPick(String(value));
  };
  const turnPage = (by: number): void => {
    const from = (lowest += by);
    // The caption has the whole range, so a long number shows only its end.
    const end = (value: number): string | undefined => (String(from).length > 3 ? `…${String(value).slice(-2)}` : undefined);
    void attempt(caption, async () => {
      const search = (stage: (name: string) => void): Promise<number[]> => {
        stage("Finding the targets");
        return ask("reach", { ...puzzle, lowest: from, highest: from + 99 });
      };
      const reached = new Set(await withProgress(progress, search, "setting"));
      const cell = (value: number): HTMLElement =>
        button(!end(value) && pretty(String(value)), () => pick(value), {
          "data-end": end(value),
          value: String(value),
          class: reached.has(value) ? "reached" : "missed",
          "aria-label": `${value}, ${reached.has(value) ? "reachable" : "out of reach"}`,
        });
      fill(grid, ...Array.from({ length: 100 }, (_, place) => cell(from + place)));
      caption.textContent = pretty(`${reached.size} made, from ${from} to ${from + 99}`);
      mark();
    });
  };
  grid.addEventListener("keydown", (event) => {
    const move = MOVES.get(event.key);
    if (move === undefined) return;
    event.preventDefault();
    cells()[cells().indexOf(event.target as HTMLButtonElement) + move]?.focus();
  });

  turnPage(0);
  const back = button("‹", () => turnPage(-100), { "aria-label": "Previous hundred" });
  const forward = button("›", () => turnPage(100), { "aria-label": "Next hundred" });
  const key = { reached: "can be made", missed: "cannot", lit: "chosen" };
  return el("div", {}, legend(key), progress, grid, el("div", { class: "pager" }, back, caption, forward));
}
