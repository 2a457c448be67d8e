// Which puzzles have had a solution shown, and which dailies must not have one shown unasked.
import { current, go } from "./address";
import { button, el, section } from "./dom";
import type { Hand, Stated } from "./protocol";
import { parseRules } from "./rules";
import { load, remember, save } from "./storage";

/** The same for every link to one puzzle. */
export function nameOf({ cards, target, rules }: Hand & Stated): string {
  return `${(parseRules(rules).inOrder ? cards : cards.toSorted()).join(" ")} : ${target} ${rules}`;
}

/** In whichever view a solution was seen, a later win does not count. */
export function noteAsShown(hand: Hand & Stated): void {
  remember("shown", nameOf(hand));
}

const cardsAndRulesOf = (hand: Hand & Stated): string => nameOf({ ...hand, target: "" });

export function openDaily(hand: Hand & Stated, link: string): void {
  save({ openDailies: { ...load().openDailies, [cardsAndRulesOf(hand)]: { target: hand.target, link } } });
}

export function closeDaily(hand: Hand & Stated): void {
  save({ openDailies: Object.fromEntries(Object.entries(load().openDailies).filter(([name]) => name !== cardsAndRulesOf(hand))) });
}

/** Stands in for what a view shows of the cards of a daily puzzle that is under way, as a solution would lose the day. */
export function questionBeforeSpoiling(hand: Hand & Stated): HTMLElement | undefined {
  const { openDailies, shown } = load();
  const daily = openDailies[cardsAndRulesOf(hand)];
  if (!daily || shown.includes(nameOf({ ...hand, target: daily.target }))) return undefined;
  const goOn = (): void => {
    closeDaily(hand);
    go(current().view, current().parameters);
  };
  const choices = el("div", { class: "actions" }, button("Back to the puzzle", () => (location.hash = daily.link), { class: "primary" }), button("Show it anyway", goOn));
  return section("This is your daily puzzle", el("p", {}, "Once you have seen a solution, the day does not count."), choices);
}
