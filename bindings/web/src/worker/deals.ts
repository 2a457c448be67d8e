// Dealing puzzles at a level, and the level of a given one.
import { describeRules, type Fraction, generate, type GenerateOptions, InputError, type Puzzle as Generated, rate } from "make24/manual";
import { type Deal, type Dealt, type Game, type Puzzle, Refusal, type Stated } from "../protocol";
import { ascending, isSumOf } from "./fractions";
import { askedOf, inField, optionsOf, stated } from "./request";

const LEVELS = ["easy", "medium", "hard"];
const HARD = 2;
/** Each round replaces the puzzles that were passed over. */
const MOST_ROUNDS = 40;
const LARGEST_CARD = 2n ** 63n - 1n;
const LARGEST_SEED = 2n ** 64n - 1n;

function settingsOf({ rules, deck, size, lowest, highest, limitsCards }: Game): GenerateOptions {
  const options = optionsOf(rules);
  const { maxStep } = describeRules(options);
  const largest = limitsCards && maxStep && (BigInt(maxStep) < LARGEST_CARD ? maxStep : LARGEST_CARD);
  // The page passes over dull puzzles by its own rule, on which links depend.
  return { ...options, deck: largest ? `${deck} up to ${largest}` : deck, size, target: [lowest, highest], trivial: true };
}

/** Null if there are fewer. */
function first(count: number, settings: GenerateOptions): Generated[] | null {
  try {
    return generate(count, settings);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** All the puzzles, where there are fewer than so many. */
function allBelow(count: number, settings: GenerateOptions): Generated[] {
  let [found, tooMany]: [Generated[], number] = [[], count];
  while (found.length + 1 < tooMany) {
    const middle = Math.floor((found.length + tooMany) / 2);
    const dealt = first(middle, settings);
    if (dealt) found = dealt;
    else tooMany = middle;
  }
  return found;
}

/** The difficulties that part a game's puzzles into thirds: those given, or those of a sample. */
function cutsOf(game: Game): number[] {
  if (game.cuts) return game.cuts;
  const settings = settingsOf(game);
  // What is wrong with a game that has no puzzle is said when it is dealt.
  const sample = first(game.size > 4 ? 18 : 60, settings) ?? first(9, settings) ?? first(1, settings) ?? [];
  const difficulties = sample.flatMap(({ difficulty }) => difficulty ?? []).sort((a, b) => a - b);
  return [1, 2].map((third) => difficulties[Math.floor((difficulties.length * third) / 3)] ?? 0);
}

function isASum(cards: Fraction[], target: Fraction, rules: string): boolean {
  return isSumOf(cards, target) && describeRules({ rules }).ops.includes("+");
}

/** Null if there is no solution. */
export function level(request: Puzzle & Game): string | null {
  const { cards, target, options } = askedOf(request);
  const difficulty = rate(cards, target, options);
  if (difficulty === null) return null;
  const place = cutsOf(request).filter((cut) => difficulty > cut).length;
  return LEVELS[place - Number(place === HARD && isASum(cards, target, request.rules))] ?? null;
}

/** Refuses settings that have no puzzle at all, beside the field to change. */
function refuseIfEmpty(request: Deal, settings: GenerateOptions): void {
  const { maxStep, join } = describeRules({ rules: request.rules });
  const nearestToZero = Math.max(request.lowest, -request.highest);
  // Only a card, or joined cards, can be above the largest step.
  if (maxStep && nearestToZero > Number(maxStep) && !request.keepsDull && !join) {
    throw new Refusal(`every target is above the largest step, ${maxStep}: lower the targets, or raise the largest step`, "target");
  }
  inField("deck", () => generate(0, { deck: settings.deck, size: 1, target: [-1e9, 1e9], trivial: true }));
  inField("size", () => generate(0, { deck: settings.deck, size: settings.size, target: [-1e9, 1e9], trivial: true }));
  inField("target", () => generate(0, settings));
  // Finding that there is no puzzle takes a search of every hand, so it is done only once.
  if (!first(1, settings)) throw new Refusal("no hand of these cards makes the target: allow more operations, or change the cards or the target");
}

/** Says how many puzzles there are, and which settings would give more. */
function shortage({ level, single }: Deal, found: number): Refusal {
  const looser = [LEVELS.includes(level) && "choose another difficulty", single && "allow several solutions", "allow more operations"];
  const advice = `${looser.filter(Boolean).join(", ")}, or change the cards or the target`;
  if (found === 0) return new Refusal(`no puzzle fits these settings: ${advice}`);
  if (found === 1) return new Refusal(`only 1 puzzle fits these settings: ask for 1, ${advice}`);
  return new Refusal(`only ${found} puzzles fit these settings: ask for ${found} or fewer, ${advice}`);
}

export function deal(request: Deal): Stated & { puzzles: Dealt[] } {
  const { count, keepsDull, rules } = request;
  // A link may hold any number as its seed.
  const whole = Number.isFinite(request.seed) ? BigInt(Math.max(Math.trunc(request.seed), 0)) : 0n;
  const seed = whole < LARGEST_SEED ? whole : LARGEST_SEED;
  const exclude: Generated[] = [];
  const settings: GenerateOptions = { ...settingsOf(request), seed, exclude };
  refuseIfEmpty(request, settings);
  const place = LEVELS.indexOf(request.level);
  if (place >= 0) {
    const [lowest = 0, highest = Infinity] = [0, ...cutsOf(request)].slice(place);
    // Difficulties have two decimals, and one that is on a cut is of the lower level.
    const above = lowest + (keepsDull ? 0 : 0.005);
    settings.difficulty = [above, Math.max(highest, above)];
  }
  if (request.single) settings.solutions = 1;
  const isDull = ({ cards, target }: Generated): boolean =>
    !keepsDull && (cards.some((card) => ascending(card, target) === 0) || (place === HARD && isASum(cards, target, rules)));

  for (let round = 0; round < MOST_ROUNDS; round++) {
    const dealt = first(count, settings);
    if (!dealt) throw shortage(request, allBelow(count, settings).filter((puzzle) => !isDull(puzzle)).length);
    const dull = dealt.filter(isDull);
    if (dull.length === 0) {
      const puzzles = dealt.map(({ cards, target, solution }) => ({ cards: cards.map(String), target: String(target), solution: solution?.tree }));
      return { ...stated({ rules }), puzzles };
    }
    exclude.push(...dull);
  }
  throw new Refusal("these settings give too few puzzles: choose another difficulty, or allow more operations");
}
