"""Changes the container cluster's configuration, and restarts only the daemons that read what changed."""

import shlex
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

from lab import HADOOP, WORKERS

CONF, PRISTINE, CLIENT_CONF = f"{HADOOP}/conf", "/opt/pristine-conf", "/opt/client-conf"
_HDFS = {"namenode", "secondarynamenode", "zkfc", "journalnode", "datanode"}
_YARN = {"resourcemanager", "nodemanager", "historyserver"}
_READERS = {
    "hdfs-site.xml": _HDFS,
    "yarn-site.xml": _YARN,
    "mapred-site.xml": {"historyserver"},
    "capacity-scheduler.xml": {"resourcemanager"},
    "fair-scheduler.xml": {"resourcemanager"},
}


def configure(lab, on_daemons=(), on_client=()):
    """Applies these changes to the files as they were provisioned. The client gets a folder of its own."""
    hosts = lab.masters + WORKERS
    with ThreadPoolExecutor() as pool:
        changed = dict(zip(hosts, pool.map(lambda host: _write(lab, host, CONF, on_daemons), hosts), strict=True))
        lab.shell("master", f"rm -rf {CLIENT_CONF}; cp -a {PRISTINE} {CLIENT_CONF}")
        _write(lab, "master", CLIENT_CONF, on_client)
        stale = {host: _readers(lab, host, files) for host, files in changed.items()}
        for action, left_out in (("stop", set()), ("start", {"historyserver"})):
            due = {host: names - left_out for host, names in stale.items() if names - left_out}
            list(pool.map(lab.control, due, [action] * len(due), map(" ".join, due.values())))
    lab.wait_until_ready()
    # It needs HDFS, and its web port opens last.
    if "historyserver" in stale["master"]:
        lab.control("master", "start historyserver")


def _readers(lab, host, files):
    listed = lab.shell(host, f"sed -n 's/^daemons=(\\(.*\\))/\\1/p' {HADOOP}/control").split() if files else []
    return {name for file in files for name in _READERS.get(file, _HDFS | _YARN)} & set(listed)


def _write(lab, host, folder, changes):
    """Returns the names of the files that are not as they were."""
    lab.shell(host, f"[ -e {PRISTINE} ] || cp -a {CONF} {PRISTINE}")
    script = [f"rm -rf /opt/next-conf; cp -a {PRISTINE} /opt/next-conf; cd /opt/next-conf"]
    for name in dict.fromkeys(name for each in changes for name in each):
        text = lab.shell(host, f"cat {PRISTINE}/{name}", check=False)
        for change in (each[name] for each in changes if name in each):
            text = text + change + "\n" if isinstance(change, str) else _with_properties(text, change)
        script.append(f"printf %s {shlex.quote(text)} > {name}")
    script.append(f"for name in *; do cmp -s $name {folder}/$name || {{ cp -p $name {folder}; echo $name; }}; done")
    script.append(f"cd {folder}; for name in *; do [ -e /opt/next-conf/$name ] || rm $name; done")
    return lab.shell(host, "\n".join(script)).split()


def _with_properties(text, properties):
    """None removes a property."""
    root = ElementTree.fromstring(text or "<configuration/>")
    root[:] = [each for each in root if each.findtext("name") not in properties]
    for name, value in properties.items():
        if value is not None:
            element = ElementTree.SubElement(root, "property")
            ElementTree.SubElement(element, "name").text = name
            ElementTree.SubElement(element, "value").text = (
                str(value).lower() if isinstance(value, bool) else str(value)
            )
            element.tail = "\n"
    return ElementTree.tostring(root, encoding="unicode") + "\n"
