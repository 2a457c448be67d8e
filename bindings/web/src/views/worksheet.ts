// A sheet of puzzles to print, with its answer key on pages of its own.
import { type Cause, link, type Parameters } from "../address";
import { LEVELS, randomSeed } from "../deals";
import { button, el, fill } from "../dom";
import { ask } from "../engine";
import { attempt, type View, withProgress } from "../parts";
import type { Deal, Dealt } from "../protocol";
import { pretty } from "../text";
import { writtenEquation } from "../written";
import { digitSheet } from "./digit-sheet";
import { pages } from "./pages";
import { dealOf, SheetForm, sheetOf } from "./sheet-form";

const PUZZLES_PER_PAGE = 12;
const ANSWERS_PER_PAGE = 48;

function puzzle({ cards, target }: Dealt): HTMLElement {
  const tiles = cards.map((card) => el("span", { class: "tile" }, pretty(card)));
  return el("li", {}, el("div", {}, ...tiles), el("div", { class: "blank" }, pretty(`= ${target}`)));
}

function answer({ solution }: Dealt): HTMLElement {
  return el("li", {}, solution && el("span", {}, ...writtenEquation(solution)));
}

/** Such as "5-K3F (easy)". The letters come from the puzzles, so only a sheet and its own key share a name. */
function nameOf({ seed, level }: Deal, puzzles: Dealt[]): string {
  const text = puzzles.map(({ cards, target }) => `${cards.join()}=${target}`).join(";");
  const code = [...text].reduce((hash, symbol) => (hash * 131 + symbol.charCodeAt(0)) % 46_649, 0).toString(36);
  return `${seed}-${code.toUpperCase().padStart(3, "0")} (${level in LEVELS ? level : "mixed"})`;
}

export function worksheet(): View {
  const form = new SheetForm();
  const [status, progress, paper] = [el("p", { class: "fault", role: "status" }), el("div", { class: "busy no-print" }), el("div", { class: "stack paper" })];
  const printing = button("Print", () => print(), { class: "primary", disabled: true });
  const again = button("Other puzzles", () => form.submit("button", { seed: String(randomSeed()) }), { id: "again" });
  const forPupils = el("a", { target: "_blank" }, "Link for pupils, without the key");
  const actions = el("div", { class: "actions no-print" }, printing, again, forPupils);

  const dealtSheet = async (parameters: Parameters, cause: Cause, hasKey: boolean): Promise<HTMLElement[]> => {
    // A link with a seed and no count was made when no puzzle was passed over, and keeps its puzzles.
    const [deal, keepsDull] = [dealOf(sheetOf(parameters)), parameters.seed !== undefined && parameters.count === undefined];
    const { puzzles, words, rules } = await ask("deal", { ...deal, keepsDull });
    if (cause === "link" && rules !== deal.rules) form.rules.show(rules);
    const [name, task] = [nameOf(deal, puzzles), `Make each target. ${words}`];
    const key = hasKey ? pages(`Answer key to sheet ${name}`, task, "sheet key", puzzles.map(answer), ANSWERS_PER_PAGE) : [];
    const longest = (text: (deal: Dealt) => string): string => String(Math.max(...puzzles.map((deal) => text(deal).length)));
    paper.style.setProperty("--longest-hand", longest(({ cards }) => cards.join(" ")));
    paper.style.setProperty("--longest-answer", longest(({ solution, target }) => `${solution?.text} = ${target}`));
    return [...pages(`Sheet ${name}`, task, "sheet", puzzles.map(puzzle), PUZZLES_PER_PAGE), ...key];
  };
  const draw = async (parameters: Parameters, cause: Cause, stage: (name: string) => void): Promise<void> => {
    stage("Making the sheet");
    const hasKey = parameters.key !== "no";
    fill(paper, ...(await (parameters.digits ? digitSheet(parameters.digits, parameters.game, hasKey) : dealtSheet(parameters, cause, hasKey))));
    printing.disabled = false;
    if (cause === "button") actions.scrollIntoView();
  };
  return {
    elements: [el("h1", { tabindex: "-1", class: "no-print" }, "Worksheet"), form.element, actions, status, progress, paper],
    async open(parameters, cause): Promise<void> {
      form.show(sheetOf(parameters), cause);
      for (const control of [form.element, again, forPupils]) control.hidden = parameters.key === "no";
      again.hidden ||= Boolean(parameters.digits);
      [forPupils.href, printing.disabled] = [link("worksheet", { ...parameters, key: "no" }), true];
      [status, paper].forEach((part) => fill(part));
      await attempt(status, () => withProgress(progress, (stage) => draw(parameters, cause, stage), cause), cause);
    },
  };
}
