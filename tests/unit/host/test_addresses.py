from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop import addresses
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.configuration import Configuration


def test_the_default_file_system_s_namenode_is_asked_even_beside_another_nameservice():
    properties = {"fs.defaultFS": "hdfs://localhost:1", "dfs.nameservices": "other"}
    conf = Configuration(properties | {"dfs.namenode.rpc-address.other": "localhost:2"}, {}, {})
    found = [(each.rpc_port, addresses.is_default(conf, each)) for each in addresses.namenodes(conf)]
    assert found == [(1, True), (2, False)]
