"""The table of hosts and checks. Hosts with the same results share a row, so a thousand of them take a few."""

from collections import defaultdict
from typing import NamedTuple

from .._model.results import RANKS, Status, TestResult, worst

MOST_COLUMNS = 40


class Column(NamedTuple):
    title: str
    position: int  # of its worst result among the report's tests


class Grid(NamedTuple):
    columns: list[Column]
    rows: list[tuple[list[str], tuple[Status | None, ...]]]
    columns_left_out: int


def grid(tests: list[TestResult]) -> Grid:
    positions: dict[str, list[int]] = defaultdict(list)
    for position, test in enumerate(tests):
        positions[f"{test.suite}: {test.name}"].append(position)
    cells = {title: _cells([tests[n] for n in numbers]) for title, numbers in positions.items()}
    # Beside checks of many hosts, those that one master passed would only widen the table.
    dull = ([], [Status.PASSED]) if any(len(column) > 1 for column in cells.values()) else ([],)
    cells = {title: column for title, column in cells.items() if list(column.values()) not in dull}
    titles = sorted(cells, key=lambda title: RANKS[worst(cells[title].values())])[:MOST_COLUMNS]

    hosts_with: dict[tuple[Status | None, ...], list[str]] = defaultdict(list)
    for host in sorted({host for title in titles for host in cells[title]}):
        hosts_with[tuple(cells[title].get(host) for title in titles)].append(host)
    rows = sorted(hosts_with.items(), key=lambda row: (RANKS[worst(filter(None, row[0]))], len(row[1])))
    columns = [Column(title, min(positions[title], key=lambda n: RANKS[tests[n].status])) for title in titles]
    return Grid(columns, [(hosts, statuses) for statuses, hosts in rows], len(cells) - len(titles))


def _cells(results: list[TestResult]) -> dict[str, Status]:
    """One host's status in each column.

    A test that ran on one host, and names no other, is about the cluster and has no column.
    """
    proved: dict[str, Status] = {}
    found: dict[str, list[Status]] = defaultdict(list)
    for result in results:
        proved |= dict.fromkeys(result.proved, Status.PASSED)
        for finding in result.findings:
            if finding.host:
                found[finding.host].append(finding.status)
        if len(results) > 1:
            found[result.host].append(result.status)
    return proved | {host: worst([*each, proved.get(host, Status.SKIPPED)]) for host, each in found.items()}
