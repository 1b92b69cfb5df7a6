from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts import path_changes


def entry(path, **fields):
    plain = dict.fromkeys(path_changes.FIELDS, "") | {"kind": "file", "length": 1, "is_unreadable": False}
    return plain | {"path": path, "listed": "/" + path.split("/")[1]} | fields


def changes(before, now):
    return {each.difference.name: each.difference.severity for each in path_changes.compare(before, now)}


TREE = [entry("/a", kind="folder"), entry("/a/b", kind="folder"), entry("/a/b/c")]


def test_only_the_top_of_what_is_gone_or_new_is_named():
    assert changes(TREE, TREE[:1]) == {"/a/b:exists": "fail"}
    assert changes(TREE[:1], TREE) == {"/a/b:exists": "warn"}
    assert changes(TREE, [entry("/a", kind="absent")]) == {"/a:exists": "fail"}
    assert path_changes.gone(TREE, TREE[:1]) == {"/a/b", "/a/b/c"}


def test_what_is_in_an_unreadable_folder_is_neither_gone_nor_new():
    closed = [TREE[0], TREE[1] | {"is_unreadable": True, "xattrs": None}]
    assert (changes(TREE, closed), changes(closed, TREE), path_changes.gone(TREE, closed)) == ({}, {}, set())
    assert [each["is_core"] for each in path_changes.uncompared(TREE, closed, "")] == [False]
    assert [each["is_core"] for each in path_changes.uncompared(TREE, None, "no answer")] == [True]


def test_a_lost_snapshot_fails_and_a_new_one_warns():
    assert changes([entry("/a", snapshots="s1")], [entry("/a", snapshots="s2")]) == {"/a:snapshots": "fail"}
    assert changes([entry("/a", snapshots="s1")], [entry("/a", snapshots="s1,s2")]) == {"/a:snapshots": "warn"}


def test_one_change_of_many_paths_has_one_name():
    assert changes(*([entry(f"/a/{n}", owner=who) for n in range(9)] for who in "xy")) == {"/a/...:owner": "fail"}


def test_a_tree_past_the_limit_is_not_hashed_and_the_others_are():
    entries = [entry("/big/1", length=6 << 30), entry("/big/2", length=6 << 30), entry("/small"), entry("/odd/a\nb")]
    assert [each["fits_hashing"] for each in path_changes.with_hashing(entries)] == [False, False, True, False]
