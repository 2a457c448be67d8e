// A sheet of puzzles to print, with its answer key on pages of its own.
import { go, link, type Parameters } from "../address";
import { randomSeed } from "../deals";
import { button, el, fill } from "../dom";
import { ask } from "../engine";
import { attempt, withProgress } from "../parts";
import type { Dealt } from "../protocol";
import { pretty } from "../text";
import { dealOf, sheetForm, sheetOf } from "./sheet-form";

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

export function worksheet(parameters: Parameters): HTMLElement[] {
  const [sheet, hasKey] = [sheetOf(parameters), parameters.key !== "no"];
  // A link with a seed and no count was made when no puzzle was passed over, and keeps its puzzles.
  const keepsDull = parameters.seed !== undefined && parameters.count === undefined;
  const [form, rules] = sheetForm(sheet);
  const [status, paper] = [el("p", { class: "fault", role: "status" }), el("div", { class: "stack paper" })];
  const printing = button("Print", () => print(), { class: "primary", disabled: true });

  const draw = async (stage: (name: string) => void): Promise<void> => {
    stage("Choosing puzzles");
    const deal = dealOf(sheet);
    const { puzzles, words, rules: text } = await ask("deal", { ...deal, keepsDull });
    const key = hasKey ? pages(`Answer key to sheet ${deal.seed}`, words, "sheet key", puzzles.map(answer), ANSWERS_PER_PAGE) : [];
    fill(paper, ...pages(`Sheet ${deal.seed}`, words, "sheet", puzzles.map(puzzle), PUZZLES_PER_PAGE), ...key);
    rules.show(text);
    printing.disabled = false;
  };
  void attempt(status, () => withProgress(paper, draw));

  const again = button("Other puzzles", () => go("worksheet", { ...sheet, seed: randomSeed() }), { id: "again" });
  const forPupils = el("a", { href: link("worksheet", { ...parameters, key: "no" }) }, "Link for pupils, without the key");
  return [
    el("h1", { tabindex: "-1", class: "no-print" }, "Worksheet"),
    ...(hasKey ? [form] : []),
    el("div", { class: "actions no-print" }, printing, hasKey && again, hasKey && forPupils),
    status,
    paper,
  ];
}
