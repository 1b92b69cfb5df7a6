import pytest
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._facts import yarn
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.configuration import Configuration

RECOVERS = {f"yarn.resourcemanager.{name}.enabled": "true" for name in ("recovery", "work-preserving-recovery")}
FAIR = {"yarn.resourcemanager.scheduler.class": "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler"}  # noqa: E501  # fmt: skip
PREEMPTS = FAIR | {"yarn.scheduler.fair.preemption": "true"}


def settings(loaded):
    return yarn.settings(loaded and Configuration(loaded, {}, {}), Configuration(RECOVERS, {}, {}))


@pytest.mark.parametrize(
    ("loaded", "preserves"),
    [(RECOVERS, True), (None, None), *((RECOVERS | {name: "false"}, False) for name in RECOVERS)],
)
def test_only_the_resourcemanager_itself_says_that_it_preserves_work(loaded, preserves):
    assert settings(loaded)["preserves_work"] is preserves


@pytest.mark.parametrize(
    ("loaded", "threshold"),
    [
        (FAIR, 1),
        (PREEMPTS, 0.8),
        (PREEMPTS | {"yarn.scheduler.fair.preemption.cluster-utilization-threshold": "0.5f"}, 0.5),
        (None, 0.8),
    ],
)
def test_the_fair_scheduler_is_taken_to_preempt_unless_it_is_known_not_to(loaded, threshold):
    assert settings(loaded)["scheduling"]["fair_threshold"] == threshold
