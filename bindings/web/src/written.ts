// Expressions as they are written by hand: raised powers, roots under their sign, and a bar over digits that repeat.
import { type Child, el, fill } from "./dom";
import type { Line } from "./protocol";
import { pretty } from "./text";

function mathElement(tag: string, ...children: Child[]): Element {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  fill(element, ...children);
  return element;
}

/** Only a power or a root is MathML, as text around them can break into lines. */
function formula(layout: "msup" | "msqrt", ...operands: Child[][]): Element {
  return mathElement("math", mathElement(layout, ...operands.map((operand) => mathElement("mtext", ...operand))));
}

/** Signs that the layout stands for stay in the text, so that a copy of it reads back. */
function unseen(signs: string): HTMLElement {
  return el("span", { class: "unseen" }, pretty(signs));
}

function number({ kind, text }: Line): Child[] {
  const [before = "", repeating] = kind === "decimal" ? text.split(/[()]/) : [text];
  return [pretty(before), repeating && el("span", { class: "repeating" }, unseen("("), repeating, unseen(")"))];
}

export function written(line: Line): Child[] {
  if ("cards" in line) return number(line);
  // The engine has put the brackets: they are what stands around the text of each part.
  const [{ text }, [first, second]] = [line, line.parts];
  const start = text.indexOf(first.text);
  const [opening, rest] = [text.slice(0, start), text.slice(start + first.text.length)];
  if (!second) {
    if (line.op === "sqrt") return [formula("msqrt", [unseen(opening), ...written(first), unseen(rest)])];
    return [pretty(opening), ...written(first), rest];
  }
  const end = rest.lastIndexOf(second.text);
  const [between, closing] = [rest.slice(0, end), rest.slice(end + second.text.length)];
  if (line.op !== "^") return [opening, ...written(first), pretty(between), ...written(second), closing];
  const sign = between.indexOf(" ^ ");
  return [formula("msup", [opening, ...written(first), between.slice(0, sign)], [unseen(between.slice(sign)), ...written(second), unseen(closing)])];
}

export function writtenEquation(line: Line): Child[] {
  return [...written(line), pretty(` = ${line.value}`)];
}

/** One step on two numbers, such as `2 ^ 5 = 32`. */
export function writtenStep(step: string): Child[] {
  const [, base, exponent, result] = /^(\S+) \^ (\S+)( = .*)$/.exec(pretty(step)) ?? [];
  return base ? [formula("msup", [base], [unseen(" ^ "), exponent]), result] : [pretty(step)];
}
