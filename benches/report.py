"""Draws docs/scaling.svg and prints the times of all works, from the output of `cargo bench`."""

import json
import math
from pathlib import Path

ROOT = Path(__file__).parent.parent
PANELS = {
    "first_solution": "A first solution",
    "proof_of_none": "A proof of none",
    "all_values": "All values",
}
SERIES = {
    "enumerator": ("enumeration", "#c2571a"),
    "plain": ("plain DP", "#2b7d4b"),
    "tuned": ("tuned search", "#1f6fb2"),
}
CARDS = range(3, 8)
DECADES = {-6: "1 µs", -4: "100 µs", -2: "10 ms", 0: "1 s", 2: "100 s"}


def best_time(path: Path) -> float:
    """The quickest sample, since other work on a machine only ever adds time."""
    sample = json.loads(path.read_text())
    pairs = zip(sample["times"], sample["iters"], strict=True)
    return float(min(nanoseconds / repeats for nanoseconds, repeats in pairs)) / 1e9


TIMES = {
    (path.parts[-4], path.parts[-3]): best_time(path)
    for path in sorted(ROOT.glob("target/criterion/*/*/new/sample.json"))
}


def curve(panel: str, series: str) -> dict[int, float]:
    """The times by number of cards, without any that have not been measured."""
    keys = {cards: (f"{panel}_{cards}", series) for cards in CARDS}
    return {cards: TIMES[key] for cards, key in keys.items() if key in TIMES}


def readable(time: float) -> str:
    scale, unit = (1, "s") if time >= 1 else (1e3, "ms") if time >= 1e-3 else (1e6, "µs")
    return f"{float(f'{time * scale:.3g}'):g} {unit}"


def height(time: float) -> float:
    return round(270 - 23 * (math.log10(time) + 7), 1)


def text(x: float, y: float, words: object, style: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x}" y="{y}" {style}>{words}</text>'


def draw() -> str:
    parts = ['<rect width="880" height="320" rx="8" fill="#fff"/>']
    parts += [
        text(58, height(10**power) + 4, label, 'text-anchor="end"')
        for power, label in DECADES.items()
    ]
    for place, (panel, title) in enumerate(PANELS.items()):
        left = 70 + 270 * place
        across = {cards: left + 15 + 52 * (cards - CARDS[0]) for cards in CARDS}
        parts += [
            f'<path d="M{left} {height(10**power)}h240" stroke="#e3e3e3"/>' for power in DECADES
        ]
        parts += [text(x, 286, cards) for cards, x in across.items()]
        parts += [
            text(left, 26, title, 'font-weight="600" font-size="15"'),
            text(left + 120, 306, "cards"),
        ]
        for row, (series, (name, colour)) in enumerate(SERIES.items()):
            times = curve(panel, series)
            points = [(across[cards], height(time)) for cards, time in times.items()]
            line = " ".join(f"{x},{y}" for x, y in points)
            parts.append(
                f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2.5"/>'
            )
            parts += [f'<circle cx="{x}" cy="{y}" r="3.5" fill="{colour}"/>' for x, y in points]
            for cards in list(times)[-1:]:
                label = f"{name}: {readable(times[cards])} at {cards}"
                parts.append(text(left, 46 + 17 * row, label, f'fill="{colour}" font-weight="600"'))
    style = 'font-family="system-ui, sans-serif" font-size="13" fill="#333"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 320" {style}>',
            *parts,
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    (ROOT / "docs" / "scaling.svg").write_text(draw(), "utf-8")
    for (work, method), time in TIMES.items():
        ratio = time / TIMES.get((work, "tuned"), math.nan)
        print(f"| {work} | {method} | {readable(time)} | {ratio:.2f} |")
