// Play: deals a puzzle, takes the one in the address, or goes on with the last game.
import { go, type Parameters, parametersOf, puzzleOf, record, rulesOf } from "../address";
import { dailyDeal, deal, gameFor, LEVELS, randomSeed, today } from "../deals";
import { button, el, field, fill, select } from "../dom";
import { ask, Refusal } from "../engine";
import { attempt, withProgress } from "../parts";
import type { Hand, Puzzle, Stated } from "../protocol";
import { RuleControls } from "../rule-controls";
import { parseRules } from "../rules";
import { load, remember, save } from "../storage";
import { counted, pretty } from "../text";
import { Board, type Listener } from "./board";

const MOST_CARDS = 6;

function dayOf({ daily }: Parameters): string {
  return daily && /^\d{4}-\d\d-\d\d$/.test(daily) ? daily : daily ? today() : "";
}

/** The same for every link to one puzzle. */
function nameOf({ cards, target, rules }: Hand & Stated): string {
  return `${(parseRules(rules).inOrder ? cards : cards.toSorted()).join(" ")} : ${target} ${rules}`;
}

/** Counts a win once, and only if the solutions were not seen first. Returns why it does not count. */
function countWin(name: string, daily: string): string | undefined {
  const { won, shown, wins } = load();
  save({ link: "", moves: [] });
  if (shown.includes(name) && !won.includes(name)) return "It does not count, as the solutions were shown.";
  if (daily) remember("dailies", daily);
  if (won.includes(name)) return "You have solved this one before, and it counts once.";
  remember("won", name);
  save({ wins: wins + 1 });
  return undefined;
}

/** Rating a large hand under powers or joins would hold up the first move. */
async function levelOf(puzzle: Puzzle, { cards }: Hand): Promise<string | null> {
  const [game, { ops, join }] = [gameFor(puzzle.rules), parseRules(puzzle.rules)];
  if (Math.max(cards.length, game.size) > 4 && (join || ops.includes("^"))) return null;
  // Rules that leave the usual game without puzzles have no levels.
  return ask("level", { ...game, ...puzzle }).catch((error: unknown) => (error instanceof Refusal ? null : Promise.reject(error)));
}

export function play(given: Parameters): HTMLElement[] {
  const parameters = Object.keys(given).length > 0 ? given : parametersOf(load().link);
  const [day, chosen] = [dayOf(parameters), parameters.cards === undefined ? (parameters.rules ?? load().rules) : rulesOf(parameters)];
  const dealAgain = (): void => {
    save({ rules: rules.text, level: level.value });
    go("play", { rules: rules.text });
  };
  const [rules, level] = [new RuleControls(chosen, dealAgain), select("level", LEVELS, load().level)];
  level.addEventListener("change", dealAgain);
  const title = el("h1", { tabindex: "-1" }, "Dealing…");
  const [lead, score] = [el("p", { class: "lead" }), el("p", { class: "note score" })];
  const game = el("div", { class: "stack" });

  const showScore = (): void => {
    const { wins, dailies } = load();
    const solved = (own: string): boolean => dailies.includes(`${own} ${rules.text}`);
    const marks = [solved(today()) && "today's", day && day !== today() && solved(day) && `that of ${day}`].filter(Boolean);
    score.textContent = `${counted(wins, "puzzle")} solved${marks.length > 0 ? `, ${marks.join(" and ")} among them` : ""}.`;
  };
  const listenerFor = (hand: Hand & Stated, dealt: string, link: string): Listener => ({
    onMoves: (moves) => save({ link, puzzle: dealt, moves }),
    onWin: () => {
      const reason = countWin(nameOf(hand), day && `${day} ${hand.rules}`);
      showScore();
      return reason;
    },
    onReveal: () => remember("shown", nameOf(hand)),
    onNewDeal: dealAgain,
  });
  const start = async (): Promise<void> => {
    const isGiven = parameters.cards !== undefined;
    const asked = isGiven ? puzzleOf(parameters) : await (day ? dailyDeal(chosen, day) : deal(chosen, level.value, randomSeed()));
    const hand = await ask("read", asked);
    if (hand.cards.length > MOST_CARDS) throw new Refusal(`a game has at most ${MOST_CARDS} cards; Solve takes more`);
    const puzzle = { ...asked, rules: hand.rules };
    record("play", { ...puzzle, daily: day });
    rules.show(hand.rules);
    showScore();
    const own = isGiven || day ? await levelOf(puzzle, hand) : level.value;
    if (own) level.value = own;

    const dealt = `${hand.cards.join(" ")} : ${hand.target} ${hand.rules}`;
    const [listener, moves] = [listenerFor(hand, dealt, location.hash), load().puzzle === dealt ? load().moves : []];
    fill(game, ...(await Board.start(puzzle, hand, moves, listener)).elements);
    listener.onMoves(moves);
    const daily = day === today() ? "Daily puzzle: make " : `Puzzle of ${day}: make `;
    const badge = own && el("small", { class: "badge" }, level.selectedOptions[0]?.text);
    fill(title, day ? daily : "Make ", el("strong", {}, pretty(hand.target)), " ", badge);
    lead.textContent = pretty(hand.words);
  };
  showScore();
  void attempt(lead, () =>
    withProgress(game, async (stage) => {
      stage("Dealing");
      await start().catch((error: unknown) => {
        title.textContent = "There is no game to play";
        throw error;
      });
    }),
  );

  const daily = button("Daily puzzle", () => go("play", { rules: rules.text, daily: today() }), { id: "daily" });
  const worksheet = button("Worksheet", () => go("worksheet", { rules: rules.text, level: level.value, count: 12, seed: randomSeed() }));
  const settings = el(
    "section",
    { class: "panel settings", "aria-label": "Another puzzle" },
    el("div", { class: "row" }, rules.game, field("Difficulty", level)),
    rules.others,
    button("New deal", dealAgain, { id: "deal", class: "primary" }),
    el("div", { class: "row" }, daily, worksheet),
    score,
  );
  return [title, lead, el("div", { class: "columns" }, game, settings)];
}
