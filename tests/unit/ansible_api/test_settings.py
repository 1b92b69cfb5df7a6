import datetime
from types import SimpleNamespace

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._ansible import private, settings
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.errors import Refusal
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.suite import Account


def read(**given):
    defaults = {name: option["default"] for name, option in settings.specification().items()}
    return settings.read((defaults | given).get)


@pytest.mark.parametrize(
    ("name", "given", "value"),
    [
        ("suites", "hdfs, ./mine.yml", ["hdfs", "./mine.yml"]),
        ("workers_group", "old,new", ["old", "new"]),
        ("tags", None, []),
        ("timeout", "1.5", 1.5),
        ("seed", 42, "42"),
        ("seed", 0, "0"),
        ("allow_failover", "yes", True),
        ("hdfs_dir", "//tmp/a/", "/tmp/a"),
        ("hdfs_dir", "hdfs://name:8020/tmp/", "hdfs://name:8020/tmp"),
        ("environment", '{"A": 1, "B": true}', {"A": "1", "B": "true"}),
    ],
)
def test_values_get_their_declared_types(name, given, value):
    assert getattr(read(**{f"smoke_{name}": given}), name) == value


def test_a_waiver():
    (waiver,) = read(smoke_waivers=[{"test": "a", "reason": "b", "until": "2030-01-31"}]).waivers
    assert (waiver.test, waiver.until, waiver.host) == ("a", datetime.date(2030, 1, 31), "")


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("expected_version", None, "has no value"),
        ("timeout", "soon", "unable to convert to float"),
        ("timeout", "nan", "more than 0"),
        ("parallel", -1, "whole number"),
        ("allow_failover", "perhaps", "not a valid boolean"),
        ("user", ["a"], "must be text"),
        ("secrets", "hunter22", "must be a mapping"),
        ("waivers", [{"test": "a", "until": "2030-01-31"}], "reason"),
        ("waivers", [{"test": "a", "reason": "b", "until": "soon"}], "must be a date"),
    ],
)
def test_wrong_values_are_refused_by_name(name, given, cause):
    with pytest.raises(Refusal, match=f"smoke_{name}.*{cause}") as refusal:
        read(**{f"smoke_{name}": given})
    assert "hunter22" not in str(refusal.value)


@pytest.mark.parametrize(
    "name",
    [
        "smoke-expected-version",
        "SMOKE_EXPECTED_VERSION",
        "smokeExpectedVersion",
        "somke_expected_version",
        "smoke_version",
    ],
)
def test_other_spellings_of_a_name_are_refused(name):
    with pytest.raises(Refusal, match="the nearest is smoke_expected_version"):
        settings.check_names([name])


def test_other_people_s_variables_are_let_be():
    assert settings.check_names(["smokeuser", "smoketest_user", "spark_user", "smoke", "smoke_user"]) == []


def test_another_user_does_not_get_the_run_s_keytab():
    own = read(smoke_user="tester", smoke_principal="tester", smoke_keytab="/t")
    assert (own.for_account(Account("batch")).keytab, own.for_account(Account()).keytab) == ("", "/t")
    assert own.for_account(Account(principal="b", keytab="/b")).user == "tester"


def test_a_release_without_a_private_part_is_refused_by_name():
    with pytest.raises(Refusal, match=r"ansible-core \S+ has no \S+\._templar, which this collection needs"):
        private.Action(SimpleNamespace(_task=None))
