// Three methods on one puzzle, and why their work differs.
import { link } from "../address";
import { el } from "../dom";
import type { Questions, Timing } from "../protocol";
import { counted, duration } from "../text";

type Timings = Questions["compare"][1];

const METHODS: [keyof Timings, string, string][] = [
  ["enumerator", "Enumeration", "Tries one expression after another, and stops at the first hit. It works out the same parts again and again."],
  ["plain", "The plain DP", "Fills the tables as above, but not the largest: it undoes a last step from the target, and looks up what is missing. It combines no pair twice, but pays to store every result."],
  ["tuned", "The tuned search", "Stores only the small tables, and works backwards from the target: for 24 and a 6, it asks whether the rest can make 4, 18 and so on."],
];

const LARGE_MISS = link("explore", { cards: "3 7 11 13 17", target: "1000003", at: "race" });

function verdict({ enumerator, plain, tuned }: Timings, isSolvable: boolean): string {
  const beaten = [enumerator.seconds < plain.seconds && "the plain DP", enumerator.seconds < tuned.seconds && "the tuned search"];
  if (!enumerator.finished || !beaten.some(Boolean)) {
    return isSolvable ? "Here the tables pay: enumeration tries many expressions before it hits one." : "Here the tables pay: to prove that there is no solution, enumeration must try every expression.";
  }
  const why = isSolvable ? "it stops at its first hit, and stores nothing" : "with so few cards, tables cost more than they save";
  return `Here enumeration beats ${beaten.filter(Boolean).join(" and ")}: ${why}. With more cards, above all where there is no solution, the tables pull ahead.`;
}

export function race(timings: Timings, isSolvable: boolean): HTMLElement[] {
  const slowest = Math.max(...Object.values(timings).map(({ seconds }) => seconds));
  const lane = (name: string, why: string, { finished, work, seconds }: Timing): HTMLElement => {
    const bar = el("span");
    bar.style.width = `${(100 * seconds) / slowest}%`;
    const figures = `${finished ? "" : "gave up after "}${duration(seconds)}, ${counted(work, "pair")} combined`;
    return el("div", { class: "lane" }, el("b", {}, name), el("span", {}, figures), el("div", { class: "bar" }, bar), el("p", { class: "note" }, why));
  };
  const lanes = METHODS.map(([method, name, why]) => lane(name, why, timings[method]));
  const example = isSolvable && el("a", { href: LARGE_MISS }, "Try five cards without a solution.");
  return [el("p", { class: "note" }, "A shorter bar is less time."), el("div", { class: "lanes" }, ...lanes), el("p", {}, verdict(timings, isSolvable), " ", example)];
}
