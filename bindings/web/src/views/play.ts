// Play: deals a puzzle, or takes the one in the address.
import { go, type Parameters, puzzleOf, record } from "../address";
import { dailyDeal, deal, LEVELS, randomSeed, RULES, today } from "../deals";
import { button, el, field, fill, select } from "../dom";
import { ask, Refusal } from "../engine";
import { attempt } from "../parts";
import type { Puzzle } from "../protocol";
import { load, save } from "../storage";
import { counted, pretty } from "../text";
import { Board } from "./board";

const MOST_CARDS = 6;

async function puzzleFor(parameters: Parameters, rules: string, level: string): Promise<Puzzle> {
  if (parameters.cards !== undefined) return puzzleOf(parameters);
  const [dealt] = await (parameters.daily ? dailyDeal(rules) : deal(rules, level, randomSeed(), 1));
  const puzzle = puzzleOf({ cards: dealt?.cards.join(" "), target: dealt?.target, rules });
  record("play", { ...puzzle, daily: parameters.daily ? today() : "" });
  return puzzle;
}

function advice({ rules, use, steps }: Puzzle): string {
  if (use || steps) return "This link has rules of its own. A step that breaks them is refused.";
  return rules === "countdown"
    ? "Use any of the cards, each once at most. Every step must make a positive whole number."
    : "Use every card exactly once. Fractions are allowed along the way.";
}

export function play(parameters: Parameters): HTMLElement[] {
  const rules = select("rules", RULES, parameters.rules ?? load().rules);
  const level = select("level", LEVELS, load().level);
  const title = el("h1", { tabindex: "-1" }, "Dealing…");
  const [lead, score] = [el("p", { class: "lead" }), el("p", { class: "note score" })];
  const game = el("div", { class: "stack" });

  const dealAgain = (): void => {
    save({ rules: rules.value, level: level.value });
    go("play", { rules: rules.value });
  };
  for (const choice of [rules, level]) choice.addEventListener("change", dealAgain);
  const showScore = (): void => {
    const { wins, daily } = load();
    score.textContent = `${counted(wins, "puzzle")} solved${daily === today() ? ", today's among them" : ""}.`;
  };
  const onWin = (): void => {
    save({ wins: load().wins + 1, ...(parameters.daily && { daily: parameters.cards ? parameters.daily : today() }) });
    showScore();
  };

  showScore();
  void attempt(lead, async () => {
    try {
      const puzzle = await puzzleFor(parameters, rules.value, level.value);
      const hand = await ask("read", puzzle);
      if (hand.cards.length > MOST_CARDS) throw new Refusal(`a game has at most ${MOST_CARDS} cards; Solve takes more`);
      fill(game, ...(await Board.start(puzzle, hand, onWin)).elements);
      fill(title, parameters.daily ? "Daily puzzle: make " : "Make ", el("strong", {}, pretty(hand.target)));
      lead.textContent = advice(puzzle);
    } catch (error) {
      title.textContent = "This link has no game to play";
      throw error;
    }
  });

  const worksheet = (): void => go("worksheet", { rules: rules.value, level: level.value, seed: randomSeed() });
  const settings = el(
    "section",
    { class: "panel settings", "aria-label": "Another puzzle" },
    el("div", { class: "row" }, field("Rules", rules), field("Difficulty", level)),
    button("New deal", dealAgain, { id: "deal", class: "primary" }),
    el(
      "div",
      { class: "row" },
      button("Daily puzzle", () => go("play", { rules: rules.value, daily: today() }), { id: "daily" }),
      button("Worksheet", worksheet),
    ),
    score,
  );
  return [title, lead, el("div", { class: "columns" }, game, settings)];
}
