// Rules to and from the text that the engine writes, such as "classic ops=+- max-step=20".
import games from "../generated/games.json";

export interface Rules {
  use: string;
  steps: string;
  ops: string;
  maxStep: string;
  inOrder: boolean;
  join: boolean;
  tenFaces: boolean;
  /** With commas, in the engine's order, or "none". */
  unary: string;
  decimals: string;
  maxDigits: string;
  zeroPower: boolean;
}

const CLASSIC: Rules = { ...games.classic, maxStep: "", inOrder: false, tenFaces: false };
const ofSteps = ({ use, steps }: typeof games.classic): Partial<Rules> => ({ use, steps });
const ofSigns = ({ ops, join, unary, decimals }: typeof games.classic): Partial<Rules> => ({ ops, join, unary, decimals });

/** What each game sets. The text of some rules starts from the last game that they fit. */
export const GAMES: Record<string, Partial<Rules>> = {
  classic: ofSteps(games.classic),
  countdown: ofSteps(games.countdown),
  tchisla: ofSigns(games.tchisla),
  "four-fours": ofSigns(games["four-fours"]),
  "year-game": ofSigns(games["year-game"]),
};

/** Where powers, factorials and roots are defined in a game. */
function domainOf(name: string): Pick<Rules, "maxDigits" | "zeroPower"> {
  const { maxDigits, zeroPower } = Object.hasOwn(games, name) ? games[name as keyof typeof games] : games.classic;
  return { maxDigits, zeroPower };
}

export const OPERATORS = [
  { symbol: "+", sign: "+", name: "plus" },
  { symbol: "-", sign: "−", name: "minus" },
  { symbol: "*", sign: "×", name: "times" },
  { symbol: "/", sign: "÷", name: "divided by" },
  { symbol: "^", sign: "^", name: "to the power of" },
];

export function parseRules(text: string): Rules {
  const words = new Map(text.split(" ").map((word) => word.split("=") as [string, string?]).map(([name, value = ""]) => [name, value]));
  const name = Object.keys(GAMES).find((name) => words.has(name)) ?? "classic";
  const game = { ...CLASSIC, ...GAMES[name], ...domainOf(name) };
  return {
    use: words.get("use") ?? game.use,
    steps: words.get("steps") ?? game.steps,
    ops: words.get("ops") ?? game.ops,
    maxStep: words.get("max-step") ?? "",
    inOrder: words.has("in-order"),
    join: words.has("join") || game.join,
    tenFaces: words.get("faces") === "10",
    unary: words.get("unary") ?? game.unary,
    decimals: words.get("decimals") ?? game.decimals,
    maxDigits: words.get("max-digits") ?? game.maxDigits,
    zeroPower: words.has("zero-power") ? words.get("zero-power") !== "false" : game.zeroPower,
  };
}

/** The game that the text of these rules starts from, if one fits. */
function gameOf(rules: Rules): string | undefined {
  const fits = ([, game]: [string, Partial<Rules>]): boolean => Object.entries(game).every(([name, value]) => rules[name as keyof Rules] === value);
  return Object.entries(GAMES).findLast(fits)?.[0];
}

export function rulesText(rules: Rules): string {
  const name = gameOf(rules) ?? "classic";
  const game = parseRules(name);
  const option = (name: "use" | "steps" | "ops" | "unary" | "decimals"): string | false => rules[name] !== game[name] && `${name}=${rules[name]}`;
  const words = [
    name,
    ...(["use", "steps", "ops"] as const).map(option),
    rules.maxStep && `max-step=${rules.maxStep.replaceAll(" ", "")}`,
    rules.inOrder && "in-order",
    rules.join && !game.join && "join",
    ...(["unary", "decimals"] as const).map(option),
    rules.maxDigits !== game.maxDigits && `max-digits=${rules.maxDigits}`,
    rules.zeroPower !== game.zeroPower && (rules.zeroPower ? "zero-power" : "zero-power=false"),
    rules.tenFaces && "faces=10",
  ];
  return words.filter(Boolean).join(" ");
}
