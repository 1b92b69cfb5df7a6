import pytest
import recorded
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._facts import queues, yarn
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop import web


@pytest.mark.parametrize("empty", [None, "", {}, {"app": None}, {"app": []}])
def test_every_shape_of_an_empty_list(empty):
    assert web.items({"apps": empty}, "apps", "app") == []


@pytest.mark.parametrize("release", recorded.RELEASES)
def test_a_lone_node_or_label_need_not_be_in_a_list(release):
    node = recorded.answers(release)["nodes"]["nodes"]["node"][0]
    (bare,) = yarn.nodemanagers({"nodes": {"node": node | {"nodeLabels": "gpu"}}}, "http")
    assert [bare] == yarn.nodemanagers({"nodes": {"node": [node | {"nodeLabels": ["gpu"]}]}}, "http")
    assert (bare["address"], bare["labels"]) == (node["id"], ["gpu"])


@pytest.mark.parametrize("release", recorded.RELEASES)
def test_a_lone_queue_need_not_be_in_a_list(release):
    answer = recorded.answers(release)["scheduler"]
    children = answer["scheduler"]["schedulerInfo"]["queues"]
    (children["queue"],) = [queue for queue in children["queue"] if queue["queueName"] == "reports"]
    assert [queue["name"] for queue in queues.of_scheduler(answer)] == ["root", "root.reports"]
