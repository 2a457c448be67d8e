// Times each call, on the inputs of `cargo bench -- interface`: `npm run bench`.
import * as make24 from "make24";

const FOUR = "2 5 6 12";
const SIX = "4 9 10 14 22 35";
const SEVEN = "2 3 5 6 8 11 12";
const NINE = "14 27 33 41 58 62 79 85 96";

function bestSeconds(call) {
  let best = Infinity;
  for (let batch = 0; batch < 4; batch++) {
    const start = performance.now();
    let runs = 0;
    for (; performance.now() - start < 100; runs++) call();
    best = Math.min(best, (performance.now() - start) / runs / 1000);
  }
  return best;
}

const works = {
  solve: [() => make24.solve(FOUR), () => make24.solve(NINE, 987654321)],
  reachable: [() => make24.reachable(FOUR), () => make24.reachable(SIX)],
  values: [FOUR, SEVEN].map((cards) => () => make24.reachable(cards, { min: 0, max: 1 })),
  solutions: [() => make24.solutions(FOUR), () => make24.solutions(SEVEN, 100)],
  hints: [() => new make24.Game(FOUR).hints(), () => new make24.Game(NINE, 1000).hints()],
  check: [0, 2000].map((tries) => `${"Try 12 + 6 + 5 + 2 = 25, no.\n".repeat(tries)}So 12 / (5 / 2 - 6) = 24`).map((reply) => () => make24.check(reply, FOUR)),
  generate: [10, 5000].map((count) => () => make24.generate(count, { deck: "1..30", size: 5 })),
  solvable: [() => make24.solvable(FOUR), () => make24.solvable(NINE, 987654321)],
  nearest: [() => make24.nearest(FOUR, 1000), () => make24.nearest(SIX, 1000003)],
  ways: [() => make24.ways(FOUR), () => make24.ways(SIX)],
};
for (const [name, calls] of Object.entries(works)) {
  console.log(name.padEnd(10), ...calls.map((call) => `${(1000 * bestSeconds(call)).toPrecision(3)} ms`.padStart(12)));
}
