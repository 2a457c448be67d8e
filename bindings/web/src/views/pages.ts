// Parts a list into pages for printing.
import { el } from "../dom";
import { pretty } from "../text";

/** Each page names its sheet and its task, as pages get parted. */
export function pages(title: string, task: string, look: string, items: HTMLElement[], perPage: number): HTMLElement[] {
  const count = Math.ceil(items.length / perPage);
  return Array.from({ length: count }, (_, page) => {
    const heading = el("h2", {}, count > 1 ? `${title}, page ${page + 1} of ${count}` : title);
    const list = el("ol", { class: look, start: String(page * perPage + 1) }, ...items.slice(page * perPage, (page + 1) * perPage));
    return el("section", { class: "panel page" }, heading, el("p", { class: "note" }, pretty(task)), list);
  });
}
