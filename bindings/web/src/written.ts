// Expressions as they are written by hand: a bar over what stands under a root, and over digits that repeat.
import { type Child, el } from "./dom";
import { pretty } from "./text";

/** The bars stand for brackets, which stay for screen readers and for copying. */
function barred(look: string, inside: Child[]): HTMLElement {
  const [open, close] = ["(", ")"].map((bracket) => el("span", { class: "unseen" }, bracket));
  return el("span", { class: look }, open, ...inside, close);
}

function closingBracket(text: string, open: number): number {
  let depth = 0;
  const offset = [...text.slice(open)].findIndex((symbol) => (depth += Number(symbol === "(") - Number(symbol === ")")) === 0);
  return offset < 0 ? text.length : open + offset;
}

function marked(text: string): Child[] {
  const found = /√(?=\()|\.\d*(?=\(\d+\))/.exec(text);
  if (!found) return [text];
  const open = found.index + found[0].length;
  const close = closingBracket(text, open);
  return [text.slice(0, open), barred(found[0] === "√" ? "radicand" : "repeating", marked(text.slice(open + 1, close))), ...marked(text.slice(close + 1))];
}

export function written(text: string): Child[] {
  return marked(pretty(text));
}
