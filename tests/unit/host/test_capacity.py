import pytest
import recorded
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.capacity import jobs_that_fit
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.configuration import Configuration

SIZES = {"yarn.app.mapreduce.am.resource.mb": "1024", "mapreduce.map.memory.mb": "-1"}


@pytest.mark.parametrize("release", recorded.RELEASES)
@pytest.mark.parametrize(
    ("queue", "free", "jobs"),
    [
        ("", 102400, 30),
        ("reports", 102400, 3),
        ("root.reports", 102400, 3),
        ("mapped", 102400, 33),
        ("", 9000, 2),
        ("", 0, 1),
    ],
)
def test_jobs_fit_what_is_free_in_the_cluster_and_in_their_queue(release, queue, free, jobs):
    """The recorded queues have 90% and 10% of the cluster."""
    metrics = {"clusterMetrics": {"totalMB": 102400, "availableMB": free}}
    assert jobs_that_fit(Configuration(SIZES, {}, {}), metrics, recorded.answers(release)["scheduler"], queue) == jobs
