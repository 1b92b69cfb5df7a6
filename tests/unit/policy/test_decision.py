"""The policy as a table: tests with what was observed of them, and the statuses and the verdict that must follow."""

import datetime
from dataclasses import replace

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model import results, suite
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.errors import Refusal
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.results import Finding, Problem, Status
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.settings import Waiver
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._policy import waivers
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._policy.decision import Terms, decide
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._reports import screen

NOT_RUN = None
PASS = []
FAIL = [Finding(Status.FAILED, "is down", "w1", value="5", is_mismatch=True, expectation="e", less_is_better=True)]
WARN, ERROR, SKIP = ([replace(FAIL[0], status=each)] for each in (Status.WARNED, Status.ERROR, Status.SKIPPED))
WARNS, RULE = {"severity": Status.WARNED}, {"is_rule": True}
HDFS = {"requires": frozenset({"hdfs"})}


def needs(name):
    return {"needs": (name,)}


def waiver(test, days=1, host=""):
    return {"waivers": [Waiver(test, "known", datetime.date.today() + datetime.timedelta(days), host)]}


def known(value, test="a", host="w1", about=""):
    return {"known": [Problem("s", test, "e", host, "", about, value)]}


def run(rows, terms, is_built_in=False, checks=()):
    tests = [suite.Test(name, (), **keys) for name, (_, keys) in zip("abc", rows, strict=False)]
    own = suite.Suite("s", "s.yml", tuple(tests), is_built_in=is_built_in)
    record = results.CommandRecord("facts", "query", 0, "", "")
    observed = [
        results.TestResult("s", test.name, "client", findings, checked=findings != SKIP, commands=[record])
        for test, (findings, _) in zip(tests, rows, strict=True)
        if findings is not NOT_RUN
    ]
    return decide([*checks, *observed], [(own, test, "client") for test in tests], Terms(**terms))


# fmt: off
TABLE = {
    "a pass": ([(PASS, {})], {}, "passed", "go"),
    "a failure outranks an error": ([(FAIL, {}), (ERROR, {})], {}, "failed error", "no-go"),
    "a lost result": ([(PASS, {}), (NOT_RUN, {})], {}, "passed error", "incomplete"),
    "nothing ran": ([(SKIP, {})], {}, "skipped", "incomplete"),
    "a named suite did not run": ([(PASS, {})], {"named_suites": ["other"]}, "passed", "incomplete"),
    "a rerun skips its test": ([(PASS, {}), (SKIP, {})], {"must_run": {("s", "b")}}, "passed skipped", "incomplete"),
    "severity softens a failure": ([(FAIL, WARNS)], {}, "warned", "go"),
    "severity leaves an error": ([(ERROR, WARNS)], {}, "error", "incomplete"),

    "needs a failure": ([(FAIL, {}), (NOT_RUN, needs("a"))], {}, "failed skipped", "no-go"),
    "needs a waived failure": ([(FAIL, {}), (NOT_RUN, needs("a"))], waiver("a"), "warned skipped", "incomplete"),
    "needs a deselected test": ([(PASS, {}), (NOT_RUN, needs("x"))], {}, "passed skipped", "incomplete"),
    "needs an idle test": ([(PASS, {}), (SKIP, {}), (NOT_RUN, needs("b"))], {}, "passed skipped skipped", "go"),
    "needs one with a mere warning": ([(WARN, {}), (PASS, needs("a"))], {}, "warned passed", "go"),
    "fail needs warn": ([(FAIL, WARNS), (NOT_RUN, needs("a"))], {}, "warned skipped", "incomplete"),
    "warn needs warn": ([(FAIL, WARNS), (NOT_RUN, needs("a") | WARNS)], {}, "warned skipped", "go"),
    "fail needs warn needs warn": ([(FAIL, WARNS), (NOT_RUN, needs("a") | WARNS), (NOT_RUN, needs("b"))], {},
                                   "warned skipped skipped", "incomplete"),
    "a guard blocks": ([(NOT_RUN, HDFS), (FAIL, RULE | {"guards": ("hdfs",)})], {}, "skipped failed", "no-go"),
    "a waived guard": ([(FAIL, RULE | {"guards": ("hdfs",)}), (PASS, HDFS)], waiver("a"), "warned passed", "go"),

    "a waiver": ([(FAIL, {})], waiver("s: a", 0), "warned", "go"),
    "an expired waiver": ([(FAIL, {})], waiver("a", -1), "failed", "no-go"),
    "a waiver of another suite": ([(FAIL, {})], waiver("other: a"), "failed", "no-go"),
    "a waiver of this host": ([(FAIL, {})], waiver("a", host="w1.example.com"), "warned", "go"),
    "a waiver of another host": ([(FAIL, {})], waiver("a", host="w2"), "failed", "no-go"),
    "a waiver of an error": ([(ERROR, {})], waiver("a"), "error", "incomplete"),
    "a waiver of a whole for_each": ([(FAIL, {"aliases": ("all",)})], waiver("all"), "warned", "go"),
    "a service's member is declared down": ([(FAIL, {"requires": frozenset({"hbase"})})], {"down_hosts": ["w1"]},
                                            "passed", "go"),

    "known": ([(FAIL, {})], known("5"), "warned", "go"),
    "known, and better": ([(FAIL, {})], known("6"), "warned", "go"),
    "known, and worse": ([(FAIL, {})], known("4"), "failed", "no-go"),
    "known on another host": ([(FAIL, {})], known("5", host="w2"), "failed", "no-go"),
    "known under the test's id": ([(FAIL, {"id": "old"})], known("5", test="old"), "warned", "go"),
    "known, and moved": ([([replace(FAIL[0], about="BP")], {})], known("5", host="w2", about="BP"), "warned", "go"),
    "known, but strict": ([(FAIL, {"strict": True})], known("5"), "failed", "no-go"),
    "known, but a guard": ([(FAIL, {"guards": ("hdfs",)})], known("5"), "failed", "no-go"),
    "the twin of a known rule": ([(FAIL, RULE), (FAIL, RULE)], known("5"), "warned warned", "go"),
    "its strict twin": ([(FAIL, RULE), (FAIL, RULE | {"strict": True})], known("5"), "warned failed", "no-go"),
    "a user's twin of a waived rule": ([(FAIL, RULE), (FAIL, RULE)], waiver("a"), "warned failed", "no-go"),
}
# fmt: on


@pytest.mark.parametrize("name", TABLE)
def test_the_table(name):
    rows, terms, statuses, verdict = TABLE[name]
    decision = run(rows, terms)
    assert ([each.status.value for each in decision.results], decision.verdict.value) == (statuses.split(), verdict)


def test_built_in_twins_share_a_waiver():
    assert run([(FAIL, RULE), (FAIL, RULE)], waiver("a"), is_built_in=True).verdict.value == "go"


def test_twins_both_fail_and_are_shown_once():
    decision = run([(FAIL, RULE), (FAIL, RULE)], {})
    assert decision.reason == "2 tests failed"
    assert [line.text for line in screen.problem_lines(decision.results)] == ["", "FAILED  s: a", "  w1: is down"]


def test_a_waived_preflight_check_still_blocks_and_only_its_own_account():
    def verdict(account, observed):
        check = results.TestResult("preflight", "writable", "client", FAIL, guards=("hdfs",), account=account)
        return run([(PASS, {}), (observed, HDFS)], waiver("writable"), checks=[check]).results[-1].message

    assert verdict("", NOT_RUN) == "blocked by: writable"
    assert verdict("batch", NOT_RUN) == "its result was lost"


def test_only_a_waiver_that_excused_something_counts_as_used():
    assert [len(run([(found, {})], waiver("a")).used_waivers) for found in (PASS, FAIL)] == [0, 1]


def test_a_bare_name_that_two_suites_share_is_refused():
    suites = [suite.Suite(name, "", (suite.Test("a", ()),)) for name in ("one", "two")]
    waivers.require_one_suite_each(waiver("two: a")["waivers"] + waiver("a", -1)["waivers"], suites)
    with pytest.raises(Refusal, match="the suites one and two each have a test 'a'"):
        waivers.require_one_suite_each(waiver("a")["waivers"], suites)
