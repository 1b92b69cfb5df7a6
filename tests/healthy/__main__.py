"""Gives each healthy site the whole default run on the container cluster, and prints a table of the verdicts.

usage: python -m healthy SCENARIO [NAME...]    With --scenarios for SCENARIO, it prints those that have these sites.
"""

import contextlib
import sys
import tempfile
import traceback
from pathlib import Path

from lab import Lab

from . import default, secure
from .configuration import configure
from .site import try_site

SITES = {"default": default.BY_NAME, "secure": secure.BY_NAME}


def judge(lab, site):
    try:
        with contextlib.redirect_stdout(None):
            run, faults = try_site(lab, site)
    except AssertionError:
        print(f"\n{site.name}: NOT SET UP\n{traceback.format_exc()}", flush=True)
        return False, [f"| `{site.name}` | | | **not set up** |"]
    print(f"\n{site.name}: {'WRONG: ' + '; '.join(faults) if faults else 'right'}{run.last_screen}", flush=True)
    notes = [note for note, holds in ((" with a warning", site.warning), (", partial", site.is_partial)) if holds]
    verdict = "**wrong**" if faults else site.verdict.upper() + "".join(notes)
    return not faults, [f"| `{site.name}` | {each.what} | {each.source} | {verdict} |" for each in site.setups]


def main(scenario, *names):
    if unknown := set(names).difference(*SITES.values()):
        known = ", ".join(name for sites in SITES.values() for name in sites)
        sys.exit(f"No site is named {', '.join(unknown)}. The sites are: {known}")
    if scenario == "--scenarios":
        print(*(name for name, sites in SITES.items() if not names or sites.keys() & set(names)))
        return
    sites = SITES[scenario]
    names = [name for name in names if name in sites]
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(Path(folder), scenario)
        try:
            results = [judge(lab, sites[name]) for name in names or sites]
        finally:
            configure(lab)
    print("| site | set-up | as in | verdict |\n" + "|---" * 4 + "|")
    print(*(row for _, rows in results for row in rows), sep="\n")
    right = sum(is_right for is_right, _ in results)
    print(f"\n{right} passed, {len(results) - right} failed")
    sys.exit(right < len(results))


main(*sys.argv[1:])
