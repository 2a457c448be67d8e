// The four fours and the year game: every number from 0 to 100, each with a field that checks an answer.
import { el, textInput } from "../dom";
import { ask, Refusal } from "../engine";
import { attempt } from "../parts";
import type { Puzzle } from "../protocol";
import { pretty, sentence } from "../text";
import { written } from "../written";
import { pages } from "./pages";

const HIGHEST = 100;
const NUMBERS_PER_PAGE = 34;
const ANSWERS_PER_PAGE = 51;

function blank(puzzle: Puzzle): HTMLElement {
  const [input, verdict] = [textInput(`answer-${puzzle.target}`, ""), el("p", { class: "verdict no-print", role: "status" })];
  input.addEventListener("input", () => verdict.replaceChildren());
  const check = async (): Promise<void> => {
    verdict.classList.remove("right");
    const { correct, message } = await ask("check", { ...puzzle, answer: input.value, moves: [] });
    verdict.classList.toggle("right", correct);
    verdict.textContent = correct ? "Right." : sentence(pretty(message));
  };
  input.addEventListener("change", () => input.value.trim() && void attempt(verdict, check));
  return el("li", {}, el("label", { for: input.id }, `${puzzle.target} =`), input, verdict);
}

function unsolvable(target: number): HTMLElement {
  return el("li", {}, el("b", {}, `${target}`), el("span", { class: "note" }, "cannot be made"));
}

export async function digitSheet(typed: string, hasKey: boolean): Promise<HTMLElement[]> {
  const digits = typed.replace(/[\s,]/g, "");
  if (!/^\d{4}$/.test(digits)) throw new Refusal("type four digits, such as 4444 or a year", "digits");
  const hand = { cards: [...digits].join(" "), target: "0", rules: "four-fours" };
  const [{ words, bounds }, simplest] = [await ask("read", hand), await ask("simplest", { ...hand, highest: HIGHEST })];
  const [name, task] = [`0 to ${HIGHEST} from ${digits}`, `Make each number from ${hand.cards}. ${words}`];
  const blanks = simplest.map((text, target) => (text ? blank({ ...hand, target: `${target}` }) : unsolvable(target)));
  const answers = simplest.map((text, target) => (text ? el("li", {}, el("b", {}, `${target} =`), el("span", {}, ...written(text))) : unsolvable(target)));
  const proof = simplest.includes(null) ? [el("p", { class: "note no-print" }, pretty(`“Cannot be made” is a proof for these rules. ${bounds}`))] : [];
  return [
    el("p", { class: "note no-print" }, "Type an answer and press Enter to have it checked. Write sqrt(4) for a root, 4^4 for a power, and .(4) for a 4 that repeats."),
    ...proof,
    ...pages(name, task, "sheet numbers", blanks, NUMBERS_PER_PAGE),
    ...(hasKey ? pages(`Answer key to ${name}`, task, "sheet numbers key", answers, ANSWERS_PER_PAGE) : []),
  ];
}
