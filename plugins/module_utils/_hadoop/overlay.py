"""A configuration folder that equals the site's, except for a few properties."""

import os
import shlex
from typing import Dict, List, Sequence
from xml.etree import ElementTree

from . import configuration
from .discovery import Client

_SCRIPTS = ("hadoop-env.sh", "yarn-env.sh", "mapred-env.sh")


def of_jobs(client: Client, tags: str, queue: str) -> Dict[str, str]:
    """The properties that make jobs carry our tags and go to our queue."""
    properties = {"mapreduce.job.tags": ",".join([*client.conf.names("mapreduce.job.tags"), tags])}
    return dict(properties, **{"mapreduce.job.queuename": queue} if queue else {})


def create(
    client: Client, folder: str, properties: Dict[str, str], files: Sequence[str] = ("mapred-site.xml",)
) -> Dict[str, str]:
    """Sets `properties` in each of `files`. Returns the environment variables that select the overlay."""
    ours = [(name, value, False) for name, value in properties.items()]
    theirs = {name: configuration.read_file(os.path.join(client.exports["HADOOP_CONF_DIR"], name)) for name in files}
    kept = {name: [entry for entry in entries if entry[0] not in properties] + ours for name, entries in theirs.items()}
    return replacing(client, folder, kept)


def replacing(client: Client, folder: str, files: Dict[str, List[configuration.Entry]]) -> Dict[str, str]:
    """As `create`, but each of `files` has only the entries that are given."""
    site = client.exports["HADOOP_CONF_DIR"]
    variables = {"HADOOP_CONF_DIR": folder}
    if "YARN_CONF_DIR" in client.environment or client.exports.get("HADOOP_VERSION", "").startswith("2."):
        variables["YARN_CONF_DIR"] = folder
    os.mkdir(folder)
    for name in os.listdir(site) if os.path.isdir(site) else []:
        original = os.path.join(site, name)
        if name in _SCRIPTS:
            # Many sites set HADOOP_CONF_DIR in these scripts, which would undo the overlay.
            exports = "".join(f"export {key}={shlex.quote(value)}\n" for key, value in variables.items())
            with open(os.path.join(folder, name), "w", encoding="utf-8") as script:
                script.write(f". {shlex.quote(original)}\n{exports}")
        elif name not in files:
            os.symlink(original, os.path.join(folder, name))
    for name, entries in files.items():
        _write(os.path.join(folder, name), entries)
    return variables


def _write(path: str, entries: List[configuration.Entry]) -> None:
    root = ElementTree.Element("configuration")
    for name, value, final in entries:
        element = ElementTree.SubElement(root, "property")
        for key, text in (("name", name), ("value", value), ("final", str(final).lower())):
            ElementTree.SubElement(element, key).text = text
    # Never through a link, which would lead to the site's own file.
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_NOFOLLOW, 0o600), "wb") as file:
        ElementTree.ElementTree(root).write(file, encoding="utf-8")
