"""`make healthy` runs every site."""

from healthy.configuration import configure
from healthy.default import BY_NAME
from healthy.site import try_site


def test_an_edge_node_unlike_ours(lab):
    try:
        assert try_site(lab, BY_NAME["edge-node"])[1] == []
    finally:
        configure(lab)
