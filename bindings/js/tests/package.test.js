import assert from "node:assert/strict";
import { test } from "node:test";
import * as make24 from "make24";

const { check, Game, generate, InputError, LimitError, reachable, solvable, solve } = make24;
const PRIMES = [3, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43];

test("numbers are exact on their way in and out", () => {
  assert.deepEqual(reachable([0.1, "1/5"], { ops: "+" }).map(String), ["3/10"]);
  const [product] = reachable([10n ** 30n, "7"], { ops: "*" });
  assert.deepEqual([product.numerator, product.denominator], [7n * 10n ** 30n, 1n]);
  for (const edge of [2n ** 14n, 2n ** 53n, 2n ** 63n]) {
    for (const card of [edge - 1n, edge, edge + 1n]) {
      assert.deepEqual(reachable([card, 0], { ops: "-" }).map(({ numerator }) => numerator), [-card, card]);
      assert.equal(reachable([card, 1], { ops: "/" })[0].denominator, card);
    }
  }
  assert.equal(solve([24, 1, 100003, 170009], 24), null);
  assert.equal(Number(solve([1, 4], "1/4").value), 0.25);
  assert.equal(JSON.stringify([product, solve([4, 6])]), `["${7n * 10n ** 30n}","${solve([4, 6]).text}"]`);
});

test("the three methods agree with the list of values", () => {
  for (const { cards } of generate(10, { size: 3, target: [1, 30], seed: 3 })) {
    const values = reachable(cards);
    assert.deepEqual(make24.compare(cards, 0, { values: true, methods: ["enumerator"] })[0].count, values.length);
    assert.deepEqual(make24.ways(cards).map(({ value }) => value), values);
    assert.deepEqual(make24.expressions(cards).map(({ value }) => value), values);
    assert.ok(values.every((value) => check(solve(cards, value), cards, value).correct));
  }
});

test("every rule reaches the engine", () => {
  const cases = [
    [[4, 6, 99], 24, { use: "any" }, true],
    [[3, 3, 8, 8], 24, { steps: "integer" }, false],
    [[2, 5], 32, { ops: "^" }, true],
    [[10, 10, 76], 24, { maxStep: 50 }, false],
    [[2, 26], 24, { inOrder: true }, false],
    [[2, 4], 24, { join: true }, true],
    ["K Q 4", 24, { faces: 10 }, true],
    [[4], 24, { unary: ["factorial"] }, true],
    [[4], "4/9", { decimals: "repeating" }, true],
    [[0, 0], 1, { rules: "year-game", unary: [], zeroPower: false }, false],
  ];
  for (const [cards, target, options, expected] of cases) assert.equal(solvable(cards, target, options), expected, JSON.stringify(options));
  assert.equal(solvable([10, 9], 1e9, { ops: "^", maxDigits: 5 }), false);
});

test("an expression has its parts", () => {
  const { tree, steps, latex } = solve([3, 3, 8, 8]);
  assert.deepEqual([tree.op, tree.parts[1].text, tree.parts[1].value], ["/", "3 - 8 / 3", "1/3"]);
  assert.deepEqual(steps.map(({ result }) => String(result)), ["8/3", "1/3", "24"]);
  assert.match(latex, /\\frac\{8\}\{3\}/);
  assert.equal(solve(["-1/2", -48]).tree.parts.length, 2);
  const first = make24.solutions([2, 4, 8, 10], 24, { limit: 3 });
  assert.deepEqual([first.length, first.total], [3, 11]);
});

test("bad input names its cause", () => {
  assert.throws(() => solve([3, "x"]), (error) => error instanceof InputError && /'x'/.test(error.message));
  assert.throws(() => solve([2 ** 60]), /may have been rounded/);
  assert.throws(() => solve([4, 6], 24, { max_step: 3 }), /no option max_step/);
  assert.throws(() => solve([4, 6], 24, { rules: make24.describeRules() }), TypeError);
  assert.equal(String(generate(1, { target: 10n })[0].target), "10");
  for (const call of [() => solve([]), () => solve([NaN]), () => solve(["1 2"]), () => generate(-1), () => solve([1], 1, { timeLimit: 0 }), () => generate(5000)]) {
    assert.throws(call, InputError);
  }
});

test("a limit is no answer, and progress can stop a search", () => {
  assert.throws(() => solve(PRIMES, 10000000000037, { timeLimit: 0.05 }), (error) => error instanceof LimitError && error.limit === "time");
  assert.throws(() => reachable(PRIMES.slice(0, 8), { memoryLimit: 5e6 }), { limit: "memory" });
  const onProgress = ({ seconds }) => assert.fail(`stopped after ${seconds}`);
  assert.throws(() => solve(PRIMES, 10000000000037, { onProgress }), /stopped after/);
  assert.ok(solvable([4, 6]));
});

test("a game is played, refused a move, undone and won", () => {
  const game = new Game([3, 3, 8, 8]);
  const stale = game.moves().find(({ text }) => text === "3 * 8 = 24");
  game.play("3 + 3");
  assert.throws(() => game.play(stale), { name: "IllegalMove" });
  assert.equal(game.hints().fatalStep, 1);
  assert.throws(() => game.play("5 + 8"), { name: "IllegalMove", kind: "wrong_cards" });
  assert.equal(game.undo().text, "3 + 3 = 6");
  for (let moves = 0; moves < 3; moves++) game.play(game.hints().moves[0]);
  assert.deepEqual([game.isWon, game.solution.text], [true, "8 / (3 - 8 / 3)"]);
});

test("every move that is listed can be played, undone and played again", () => {
  for (const [cards, rules] of [[[8, 3, 3, 8], "classic"], [[4, 2, 4], "four-fours"], [[5, 1, 2], "in-order join"]]) {
    const game = new Game(cards, 24, { rules });
    for (const move of game.moves()) {
      game.play(move);
      assert.equal(game.play(game.undo()).text, move.text);
      game.undo();
    }
  }
});

test("results stay exact in a string, and calls take a worker's copies of them", () => {
  assert.equal("x = " + reachable([1, 3], { ops: "/" })[0], "x = 1/3");
  const [{ cards, target, solution }] = structuredClone(generate(1));
  assert.ok(solvable(cards, target) && check(solution, cards, target).correct);
  assert.equal(String(generate(1, { target, size: "3" })[0].target), "24");
  const game = new Game(["1/2", 48]);
  game.play(structuredClone(game.hints().moves[0]));
  assert.ok(game.isWon);
});

test("a wrong type is named, and null is no option", () => {
  const faults = [
    [() => solve([4, 6], 24, "countdown"), /expected options .* not "countdown"/],
    [() => reachable([1, 2], 24), /expected options .* not 24/],
    [() => check({ content: "4 * 6" }, [4, 6]), /expected the answer .* not an object/],
    [() => new Game([4, 6]).play({ op: "*" }), /expected a move/],
    [() => solve([4, 6], 24, { timeLimit: "5" }), /not "5"/],
    [() => solve([4, 6], 24, { maxStep: 2 ** 60 }), /may have been rounded/],
  ];
  for (const [call, message] of faults) assert.throws(call, message);
  assert.deepEqual(reachable([1, 2], { min: null, timeLimit: null }), reachable([1, 2], null));
  assert.equal(check(null, [4, 6]).verdict, "unreadable");
});
