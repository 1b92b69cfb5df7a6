"""A configuration folder that equals the site's, except that jobs carry our tags and go to our queue."""

import os
import shlex
from typing import Dict
from xml.etree import ElementTree

from . import configuration
from .discovery import Client

_SCRIPTS = ("hadoop-env.sh", "yarn-env.sh", "mapred-env.sh")


def create(client: Client, folder: str, tags: str, queue: str) -> Dict[str, str]:
    """Returns the environment variables that select the overlay."""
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
        elif name != "mapred-site.xml":
            os.symlink(original, os.path.join(folder, name))

    ours = {"mapreduce.job.tags": ",".join([*client.conf.names("mapreduce.job.tags"), tags])}
    if queue:
        ours["mapreduce.job.queuename"] = queue
    theirs = [entry for entry in configuration.read_file(os.path.join(site, "mapred-site.xml")) if entry[0] not in ours]
    root = ElementTree.Element("configuration")
    for name, value, final in theirs + [(name, value, False) for name, value in ours.items()]:
        element = ElementTree.SubElement(root, "property")
        for key, text in (("name", name), ("value", value), ("final", str(final).lower())):
            ElementTree.SubElement(element, key).text = text
    ElementTree.ElementTree(root).write(os.path.join(folder, "mapred-site.xml"), encoding="utf-8")
    return variables
