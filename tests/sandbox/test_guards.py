"""The table of guarded settings, against the sandbox's own jars."""

import glob
import zipfile

from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop import configuration
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts.guards import GUARDS


def test_each_guard_has_hadoop_s_name_and_default(sandbox_folder):
    jars = glob.glob(f"{sandbox_folder}/current/share/hadoop/**/hadoop-*.jar", recursive=True)
    defaults = configuration.load({}, jars, {}).defaults
    plain = [each for each in GUARDS if "*" not in each.name]
    assert [each.name for each in plain if each.default not in (None, defaults.get(each.name, ""))] == []

    unseen = {name.encode() for each in plain for name in (each.name, *each.old_names) if name not in defaults}
    for jar in map(zipfile.ZipFile, jars):
        for content in (jar.read(name) for name in jar.namelist() if "Config" in name or name.endswith("-default.xml")):
            unseen = {name for name in unseen if name not in content}
    assert unseen == set()
