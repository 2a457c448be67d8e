"""Draws why the DP wins: the growth of the three methods, and how expressions share values.

python plot_methods.py methods.png    # needs matplotlib
"""

import sys

import make24
from matplotlib.figure import Figure

figure = Figure(figsize=(11, 4), layout="constrained")
growth, sharing = figure.subplots(1, 2)

runs = make24.compare([3, 7, 11, 13, 17, 19], values=True, growth=True, threads=1)
for method in ("enumerator", "plain", "tuned"):
    points = {run.cards: run.work for run in runs if run.method == method}
    growth.semilogy(list(points), list(points.values()), marker="o", label=method)
growth.set(title="Work for all values", xlabel="cards", ylabel="pairs combined", xticks=range(2, 7))
growth.legend()

ways = make24.ways([1, 2, 3, 4, 5], integers=True, min=0, max=100)
sharing.bar([int(value) for value in ways], list(ways.values()))
sharing.set(title="Ways to each integer from 1 2 3 4 5", xlabel="value", ylabel="expressions")

figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "methods.png")
