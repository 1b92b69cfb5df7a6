"""Measures each pair side by side, and prints the table of ratios.

usage: python -m bench [facts|baseline|engine|cluster|hosts]...
"""

import importlib
import sys

missed = 0
print("| work | measured | against | ratio | at most |\n|---|---|---|---|---|")
for part in sys.argv[1:] or ["facts", "baseline", "engine", "cluster", "hosts"]:
    for work, ours, theirs, target in importlib.import_module(f"bench.{part}").compare():
        figure = ours / (theirs or 1)
        figures = f"{ours:.1f} s | {theirs:.1f} s | {figure:.2f}" if theirs else f"{ours:.3g} | |"
        print(f"| {work} | {figures} | {target}{': MISSED' if figure > target else ''} |", flush=True)
        missed += figure > target
sys.exit(missed > 0)
