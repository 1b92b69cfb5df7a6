"""A configuration folder that equals the site's, except for a few properties."""

import os
import shlex
from typing import Dict, Iterable, Sequence
from urllib.parse import urlsplit
from xml.etree import ElementTree

from . import applications, configuration, scratch
from .discovery import Client

_SCRIPTS = ("hadoop-env.sh", "yarn-env.sh", "mapred-env.sh")
_PATHS = ("mapreduce.application.framework.path", *applications.HISTORY_FOLDERS)
# A site's script may print, name its own folder, and overwrite the classpath and the client's options.
_AROUND_A_SCRIPT = """\
smoke_classpath=${{HADOOP_CLASSPATH-}}
. {original} >&2
{exports}
export HADOOP_CLASSPATH=$HADOOP_CONF_DIR${{HADOOP_CLASSPATH:+:$HADOOP_CLASSPATH}}
case :$HADOOP_CLASSPATH: in *:"${{smoke_classpath:-$HADOOP_CONF_DIR}}":*) ;; *) HADOOP_CLASSPATH+=:$smoke_classpath ;; esac
case ${{HADOOP_CLIENT_OPTS-}} in *"${{SMOKE_JAVA_OPTIONS-}}"*) ;; *) export HADOOP_CLIENT_OPTS+=" $SMOKE_JAVA_OPTIONS" ;; esac
"""  # noqa: E501


def of_jobs(client: Client, tags: str, queue: str) -> Dict[str, str]:
    """The properties that make jobs carry our tags and go to our queue."""
    properties = {"mapreduce.job.tags": ",".join([*client.conf.names("mapreduce.job.tags"), tags])}
    return dict(properties, **{"mapreduce.job.queuename": queue} if queue else {})


def of_a_home(client: Client, folder: str) -> Dict[str, str]:
    """The properties that move the account's home below `folder`. Many jobs keep temporary files there."""
    (file_system, path), default_fs = scratch.split(folder), urlsplit(client.default_fs)
    properties = {"dfs.user.home.dir.prefix": path}
    if file_system:
        # A home is always in the default file system, and so is a job's staging folder. The site's paths stay put.
        site = f"{default_fs.scheme}://{default_fs.netloc}"
        properties.update({name: site + client.conf.get(name) for name in _PATHS if client.conf.get(name)[:1] == "/"})
        properties.update({"fs.defaultFS": file_system, "yarn.app.mapreduce.am.staging-dir": folder + "/staging"})
        properties["mapreduce.job.hdfs-servers"] = f"{site},{file_system}"
    elif default_fs.scheme == "viewfs":
        properties[f"fs.viewfs.mounttable.{default_fs.netloc or 'default'}.homedir"] = path
    return properties


def java_options(environment: Dict[str, str], temporary: str, *more: str) -> Dict[str, str]:
    """The variables that keep a client's temporary files in a folder of the run's, and give it more options."""
    # Some codecs run a library from that folder.
    can_execute = not os.statvfs(temporary).f_flag & os.ST_NOEXEC
    options = " ".join([*([f"-Djava.io.tmpdir={temporary}"] if can_execute else []), *more])
    together = f"{environment.get('HADOOP_CLIENT_OPTS', '')} {options}".strip()
    return {"SMOKE_JAVA_OPTIONS": options, "HADOOP_CLIENT_OPTS": together}


def create(
    client: Client, folder: str, properties: Dict[str, str], files: Sequence[str] = ("mapred-site.xml",)
) -> Dict[str, str]:
    """Sets `properties` in each of `files`. Returns the environment variables that select the overlay."""
    variables = _link(client, folder, files)
    for name in files:
        theirs = configuration.elements_of(os.path.join(client.exports["HADOOP_CONF_DIR"], name))
        kept = [each for each in theirs if configuration.field(each, "name").strip() not in properties]
        write(os.path.join(folder, name), properties, before=kept)
    return variables


def replacing(client: Client, folder: str, properties: Dict[str, str], final: Iterable[str]) -> Dict[str, str]:
    """As `create`, but the site files have only `properties`."""
    variables = _link(client, folder, configuration.SITE_FILES)
    for name in configuration.SITE_FILES:
        write(os.path.join(folder, name), properties, set(final))
    return variables


def write(
    path: str, properties: Dict[str, str], final: Iterable[str] = (), before: Iterable[ElementTree.Element] = ()
) -> None:
    root = ElementTree.Element("configuration")
    root.extend(before)
    for name, value in properties.items():
        element = ElementTree.SubElement(root, "property")
        for key, text in (("name", name), ("value", value), ("final", str(name in final).lower())):
            ElementTree.SubElement(element, key).text = text
    # Never through a link, which would lead to the site's own file.
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_NOFOLLOW, 0o600), "wb") as file:
        ElementTree.ElementTree(root).write(file, encoding="utf-8")


def _link(client: Client, folder: str, left_out: Sequence[str]) -> Dict[str, str]:
    site = client.exports["HADOOP_CONF_DIR"]
    variables = {"HADOOP_CONF_DIR": folder}
    if "YARN_CONF_DIR" in client.environment or client.exports.get("HADOOP_VERSION", "").startswith("2."):
        variables["YARN_CONF_DIR"] = folder
    exports = "\n".join(f"export {key}={shlex.quote(value)}" for key, value in variables.items())
    os.mkdir(folder)
    for name in os.listdir(site) if os.path.isdir(site) else []:
        original = os.path.join(site, name)
        if name in _SCRIPTS:
            with open(os.path.join(folder, name), "w", encoding="utf-8") as script:
                script.write(_AROUND_A_SCRIPT.format(original=shlex.quote(original), exports=exports))
        elif name not in left_out:
            os.symlink(original, os.path.join(folder, name))
    return variables
