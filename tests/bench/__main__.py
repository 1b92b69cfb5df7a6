"""Measures each pair side by side, and prints the table of ratios.

usage: python -m bench [facts|engine|cluster]...
"""

import importlib
import sys

missed = 0
print("| work | measured | against | ratio | at most |\n|---|---|---|---|---|")
for part in sys.argv[1:] or ["facts", "engine", "cluster"]:
    for work, ours, theirs, target in importlib.import_module(f"bench.{part}").compare():
        missed += ours / theirs > target
        pair = "| " if theirs == 1 else f"{theirs:.1f} s | {ours / theirs:.2f}"
        verdict = ": MISSED" if ours / theirs > target else ""
        print(f"| {work} | {ours:.1f}{'' if theirs == 1 else ' s'} | {pair} | {target}{verdict} |", flush=True)
sys.exit(missed > 0)
