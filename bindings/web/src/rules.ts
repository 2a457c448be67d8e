// Rules to and from the text that the engine writes, such as "classic ops=+- max-step=20".

export interface Rules {
  use: string;
  steps: string;
  ops: string;
  maxStep: string;
  inOrder: boolean;
  join: boolean;
  tenFaces: boolean;
}

export const GAMES = { classic: { use: "all", steps: "any" }, countdown: { use: "any", steps: "natural" } };

export const OPERATORS = [
  { symbol: "+", sign: "+", name: "plus" },
  { symbol: "-", sign: "−", name: "minus" },
  { symbol: "*", sign: "×", name: "times" },
  { symbol: "/", sign: "÷", name: "divided by" },
  { symbol: "^", sign: "^", name: "to the power of" },
];

const USUAL_OPS = "+-*/";

export function parseRules(text: string): Rules {
  const words = new Map(text.split(" ").map((word) => word.split("=") as [string, string?]).map(([name, value = ""]) => [name, value]));
  const game = words.has("countdown") ? GAMES.countdown : GAMES.classic;
  return {
    use: words.get("use") ?? game.use,
    steps: words.get("steps") ?? game.steps,
    ops: words.get("ops") ?? USUAL_OPS,
    maxStep: words.get("max-step") ?? "",
    inOrder: words.has("in-order"),
    join: words.has("join"),
    tenFaces: words.get("faces") === "10",
  };
}

/** The game that has these cards and steps, if one does. */
export function gameOf({ use, steps }: Pick<Rules, "use" | "steps">): string | undefined {
  return Object.entries(GAMES).find(([, game]) => game.use === use && game.steps === steps)?.[0];
}

export function rulesText(rules: Rules): string {
  const game = gameOf(rules);
  const words = [
    game ?? "classic",
    !game && rules.use !== GAMES.classic.use && `use=${rules.use}`,
    !game && rules.steps !== GAMES.classic.steps && `steps=${rules.steps}`,
    rules.ops !== USUAL_OPS && `ops=${rules.ops}`,
    rules.maxStep && `max-step=${rules.maxStep.replaceAll(" ", "")}`,
    rules.inOrder && "in-order",
    rules.join && "join",
    rules.tenFaces && "faces=10",
  ];
  return words.filter(Boolean).join(" ");
}
