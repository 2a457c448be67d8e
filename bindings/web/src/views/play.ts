// Play: deals a puzzle, takes the one in the address, or goes on with the last game.
import { type Cause, go, link, type Parameters, parametersOf, puzzleOf, record, rulesOf } from "../address";
import { dayOf, today } from "../daily";
import { dailyDeal, deal, gameFor, LEVELS, randomSeed } from "../deals";
import { bringIntoView, button, el, field, fill, select } from "../dom";
import { ask } from "../engine";
import { attempt, refuseGlyphs, type View, withProgress } from "../parts";
import { type Hand, type Puzzle, Refusal, type Stated } from "../protocol";
import { RuleControls } from "../rule-controls";
import { parseRules } from "../rules";
import { closeDaily, nameOf, noteAsShown, openDaily } from "../spoilers";
import { load, remember, save, saveMoves } from "../storage";
import { counted, pretty } from "../text";
import { Board, type Listener } from "./board";
import { listenToKeys } from "./keys";

const MOST_CARDS = 6;

/** Counts a win once for a puzzle or a day, and only if the solutions were not seen first. Returns why it does not count. */
function countWin(name: string, daily: string): string | undefined {
  const { won, shown, wins, dailies } = load();
  save({ link: "" });
  if (shown.includes(name) && !won.includes(name)) return "It does not count, as the solutions were shown.";
  if (daily ? dailies.includes(daily) : won.includes(name)) return "You have solved this one before, and it counts once.";
  if (daily) remember("dailies", daily);
  remember("won", name);
  save({ wins: wins + 1 });
  return undefined;
}

/** Rating a large hand under powers or joins would hold up the first move. */
async function levelOf(puzzle: Puzzle, { cards }: Hand, isDaily: boolean): Promise<string | null> {
  const [game, { ops, join }] = [gameFor(puzzle.rules), parseRules(puzzle.rules)];
  if (Math.max(cards.length, game.size) > 4 && (join || ops.includes("^"))) return null;
  // Rules that leave the usual game without puzzles have no levels.
  return ask("level", { ...game, ...puzzle, limitsCards: !isDaily }).catch((error: unknown) => (error instanceof Refusal ? null : Promise.reject(error)));
}

export function play(): View {
  let [day, board]: [string, Board | undefined] = ["", undefined];
  const dealAgain = (cause: Cause): void => {
    save({ rules: rules.text, level: level.value });
    go("play", { rules: rules.take() }, cause);
  };
  // The level is that of the next deal, so the level of a daily or a shared puzzle leaves it alone.
  const [rules, level] = [new RuleControls({}, () => dealAgain("setting")), select("level", LEVELS, load().level)];
  level.addEventListener("change", () => dealAgain("setting"));
  const title = el("h1", { tabindex: "-1" }, "Dealing…");
  const [lead, score] = [el("p", { class: "lead" }), el("p", { class: "note score" })];
  const [game, progress] = [el("div", { class: "stack" }), el("div", { class: "busy" })];
  listenToKeys(() => (game.isConnected ? board : undefined));

  const showScore = (): void => {
    const { wins, dailies } = load();
    const solved = (date: string): boolean => dailies.includes(`${date} ${rules.text}`);
    const marks = [solved(today()) && "today's", day && day !== today() && solved(day) && `that of ${day}`].filter(Boolean);
    score.textContent = `${counted(wins, "puzzle")} solved${marks.length > 0 ? `, ${marks.join(" and ")} among them` : ""}.`;
  };
  const listenerFor = (hand: Hand & Stated, dealt: string, address: string): Listener => ({
    onMoves: (moves) => {
      saveMoves(dealt, moves);
      save({ link: address });
    },
    onWin: () => {
      saveMoves(dealt, []);
      if (day) closeDaily(hand);
      const reason = countWin(nameOf(hand), day && `${day} ${hand.rules}`);
      showScore();
      return reason;
    },
    onReveal: () => noteAsShown(hand),
    onNewDeal: () => dealAgain("button"),
  });
  const start = async (parameters: Parameters, chosen: string, cause: Cause): Promise<void> => {
    day = dayOf(parameters.daily);
    const isGiven = parameters.cards !== undefined;
    const asked = isGiven ? puzzleOf(parameters) : await (day ? dailyDeal(chosen, day) : deal({ ...gameFor(chosen), limitsCards: true }, level.value, randomSeed()));
    const hand = await ask("read", asked);
    refuseGlyphs(hand);
    if (hand.cards.length > MOST_CARDS) throw new Refusal(`a game has at most ${MOST_CARDS} cards; Solve takes more`);
    const puzzle = { ...asked, rules: hand.rules };
    record("play", { ...puzzle, daily: day });
    if (cause === "link") rules.show(hand.rules);
    showScore();
    const shownLevel = isGiven || day ? await levelOf(puzzle, hand, day !== "") : level.value;

    const dealt = `${hand.cards.join(" ")} : ${hand.target} ${hand.rules}`;
    const address = link("play", { ...puzzle, daily: day });
    const [listener, moves] = [listenerFor(hand, dealt, address), load().games[dealt] ?? []];
    if (day && !load().dailies.includes(`${day} ${hand.rules}`)) openDaily(hand, address);
    board = await Board.start(puzzle, hand, moves, listener);
    fill(game, ...board.elements);
    listener.onMoves(moves);
    const daily = day === today() ? "Daily puzzle: make " : `Puzzle of ${day}: make `;
    const badge = shownLevel && el("small", { class: "badge" }, LEVELS[shownLevel as keyof typeof LEVELS]);
    fill(title, day ? daily : "Make ", el("strong", {}, pretty(hand.target)), " ", badge);
    lead.textContent = pretty(hand.words);
    if (cause === "button") bringIntoView(title);
  };

  const daily = button("Daily puzzle", () => go("play", { rules: rules.take(), daily: today() }), { id: "daily" });
  const worksheet = button("Worksheet", () => go("worksheet", { rules: rules.text, level: level.value, limit: "cards", count: 12, seed: randomSeed() }));
  const settings = el(
    "section",
    { class: "panel settings", "aria-label": "Another puzzle" },
    el("div", { class: "row" }, rules.game, field("Difficulty", level)),
    rules.others,
    button("New deal", () => dealAgain("button"), { id: "deal", class: "primary" }),
    progress,
    el("div", { class: "row" }, daily, worksheet),
    score,
  );
  return {
    elements: [title, lead, el("div", { class: "columns" }, game, settings)],
    async open(given, cause): Promise<void> {
      const parameters = Object.keys(given).length > 0 ? given : parametersOf(load().link);
      const chosen = parameters.cards === undefined ? (parameters.rules ?? load().rules) : rulesOf(parameters);
      [day, board] = ["", undefined];
      if (cause === "link") rules.show(chosen);
      showScore();
      // While a rule is being set, the old table keeps its room, so that the settings stay put.
      const room = el("div", { class: "room" });
      room.style.height = `${cause === "setting" ? game.offsetHeight : 0}px`;
      fill(game, room);
      title.textContent = "Dealing…";
      const work = async (stage: (name: string) => void): Promise<void> => {
        stage("Dealing");
        await start(parameters, chosen, cause).catch((error: unknown) => {
          if (error instanceof Refusal) title.textContent = "There is no game to play";
          throw error;
        });
      };
      await attempt(lead, () => withProgress(progress, work, cause), cause);
    },
  };
}
