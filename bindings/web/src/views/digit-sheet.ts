// The four fours and the year game: every number from 0 to 100, each with a field that checks an answer.
import { el, textInput } from "../dom";
import { ask } from "../engine";
import { attempt } from "../parts";
import { type Puzzle, Refusal } from "../protocol";
import { load, saveAnswer } from "../storage";
import { pretty, sentence } from "../text";
import { written } from "../written";
import { pages } from "./pages";

const HIGHEST = 100;
const NUMBERS_PER_PAGE = 34;
const ANSWERS_PER_PAGE = 51;

/** The engine speaks of hands and cards, which a pupil has never been given. */
function aboutDigits(message: string): string {
  return message
    .replace("is not in the hand", "is not among your digits")
    .replace("the hand does not have", "you do not have")
    .replace("the hand has", "you have")
    .replaceAll("card", "digit");
}

/** A field whose answer is stored with every key, and is there again whenever its sheet is opened. */
function blank(puzzle: Puzzle, sheet: string, stored = ""): HTMLElement {
  const [input, verdict] = [textInput(`answer-${puzzle.target}`, stored), el("p", { class: "verdict no-print", role: "status" })];
  const grade = async (): Promise<void> => {
    verdict.classList.remove("right");
    const answer = input.value;
    const { correct, message } = await ask("check", { ...puzzle, answer, moves: [] });
    if (answer !== input.value) return;
    verdict.classList.toggle("right", correct);
    verdict.textContent = correct ? "Right." : sentence(pretty(aboutDigits(message)));
  };
  const check = (): void => void (input.value.trim() && attempt(verdict, grade));
  input.addEventListener("input", () => {
    verdict.replaceChildren();
    saveAnswer(sheet, puzzle.target, input.value);
  });
  // An answer that was typed again as it was brings no change event.
  input.addEventListener("keydown", ({ key }) => key === "Enter" && check());
  input.addEventListener("blur", () => verdict.hasChildNodes() || check());
  check();
  return el("li", {}, el("label", { for: input.id }, `${puzzle.target} =`), input, verdict);
}

function unsolvable(target: number): HTMLElement {
  return el("li", {}, el("b", {}, `${target}`), el("span", { class: "note" }, "cannot be made"));
}

export async function digitSheet(typed: string, game: string | undefined, hasKey: boolean): Promise<HTMLElement[]> {
  const digits = typed.replace(/[\s,]/g, "");
  if (!/^\d{4}$/.test(digits)) throw new Refusal("type four digits, such as 4444 or a year", "digits");
  const isYearGame = game === "year-game";
  const hand = { cards: [...digits].join(" "), target: "0", rules: isYearGame ? game : "four-fours" };
  const [{ words, bounds }, simplest] = [await ask("read", hand), await ask("simplest", { ...hand, highest: HIGHEST })];
  const [name, task] = [`0 to ${HIGHEST} from ${digits}`, `Make each number from ${hand.cards}. ${words.replace("Use each number", "Use each digit").replace("Numbers may be joined", "Digits may be joined")}`];
  const sheet = `${digits} ${hand.rules}`;
  const stored = load().sheets[sheet];
  const blanks = simplest.map((line, target) => (line ? blank({ ...hand, target: `${target}` }, sheet, stored?.[target]) : unsolvable(target)));
  const answers = simplest.map((line, target) => (line ? el("li", {}, el("b", {}, `${target} =`), el("span", {}, ...written(line))) : unsolvable(target)));
  const proof = simplest.includes(null) ? [el("p", { class: "note no-print" }, pretty(`“Cannot be made” is a proof for these rules. ${bounds}`))] : [];
  const ownSign = isYearGame ? "6!! for 6 × 4 × 2" : ".(4) for a 4 that repeats";
  return [
    el("p", { class: "note no-print" }, `Type an answer and press Enter to have it checked. Write sqrt(4) for a root, 4^4 for a power, and ${ownSign}.`),
    ...proof,
    ...pages(name, task, "sheet numbers", blanks, NUMBERS_PER_PAGE),
    ...(hasKey ? pages(`Answer key to ${name}`, task, "sheet numbers key", answers, ANSWERS_PER_PAGE) : []),
  ];
}
