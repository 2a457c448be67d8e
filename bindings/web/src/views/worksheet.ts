// A sheet of puzzles to print, with its answer key on pages of its own.
import { type Cause, link, type Parameters } from "../address";
import { LEVELS, randomSeed } from "../deals";
import { button, el, fill } from "../dom";
import { ask } from "../engine";
import { attempt, type View, withProgress } from "../parts";
import type { Deal, Dealt } from "../protocol";
import { pretty } from "../text";
import { dealOf, SheetForm, sheetOf } from "./sheet-form";

const PUZZLES_PER_PAGE = 12;
const ANSWERS_PER_PAGE = 48;

function puzzle({ cards, target }: Dealt): HTMLElement {
  const tiles = cards.map((card) => el("span", { class: "tile" }, pretty(card)));
  return el("li", {}, el("div", {}, ...tiles), el("div", { class: "blank" }, pretty(`= ${target}`)));
}

function answer({ solution, target }: Dealt): HTMLElement {
  return el("li", {}, pretty(`${solution} = ${target}`));
}

/** Each page names its sheet and its rules, as pages get parted. */
function pages(title: string, words: string, look: string, items: HTMLElement[], perPage: number): HTMLElement[] {
  const count = Math.ceil(items.length / perPage);
  return Array.from({ length: count }, (_, page) => {
    const heading = el("h2", {}, count > 1 ? `${title}, page ${page + 1} of ${count}` : title);
    const list = el("ol", { class: look, start: String(page * perPage + 1) }, ...items.slice(page * perPage, (page + 1) * perPage));
    return el("section", { class: "panel page" }, heading, el("p", { class: "note" }, pretty(`Make each target. ${words}`)), list);
  });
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
  const forPupils = el("a", {}, "Link for pupils, without the key");
  const actions = el("div", { class: "actions no-print" }, printing, again, forPupils);

  const draw = async (parameters: Parameters, cause: Cause, stage: (name: string) => void): Promise<void> => {
    stage("Choosing puzzles");
    // A link with a seed and no count was made when no puzzle was passed over, and keeps its puzzles.
    const [deal, keepsDull] = [dealOf(sheetOf(parameters)), parameters.seed !== undefined && parameters.count === undefined];
    const { puzzles, words, rules } = await ask("deal", { ...deal, keepsDull });
    const name = nameOf(deal, puzzles);
    const key = parameters.key === "no" ? [] : pages(`Answer key to sheet ${name}`, words, "sheet key", puzzles.map(answer), ANSWERS_PER_PAGE);
    fill(paper, ...pages(`Sheet ${name}`, words, "sheet", puzzles.map(puzzle), PUZZLES_PER_PAGE), ...key);
    if (cause === "link" && rules !== deal.rules) form.rules.show(rules);
    printing.disabled = false;
    if (cause === "button") actions.scrollIntoView();
  };
  return {
    elements: [el("h1", { tabindex: "-1", class: "no-print" }, "Worksheet"), form.element, actions, status, progress, paper],
    async open(parameters, cause): Promise<void> {
      form.show(sheetOf(parameters), cause);
      for (const own of [form.element, again, forPupils]) own.hidden = parameters.key === "no";
      [forPupils.href, printing.disabled] = [link("worksheet", { ...parameters, key: "no" }), true];
      [status, paper].forEach((own) => fill(own));
      await attempt(status, () => withProgress(progress, (stage) => draw(parameters, cause, stage), cause), cause);
    },
  };
}
