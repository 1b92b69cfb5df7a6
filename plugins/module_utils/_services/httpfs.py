"""HttpFS: where it is. Only the server has a file, and that seldom names its host."""

import os
from typing import Optional

from .._hadoop import configuration
from .._system import reach
from .installation import Installation, Variables, elsewhere, own_host

_STOCK = {"httpfs.hadoop.config.dir"}  # of Bigtop's package; Apache's file is empty


def find(found: Installation) -> Optional[Variables]:
    hadoop = found.environment.get("HADOOP_CONF_DIR", "/etc/hadoop/conf")
    files = [os.path.join(folder, "httpfs-site.xml") for folder in (hadoop, "/etc/hadoop/conf.httpfs")]
    own = found.path("httpfs-site.xml")
    readable = [each for each in (*files, own) if os.access(each, os.R_OK)]
    site = configuration.Configuration(configuration.site_properties(*readable), {}, {})
    if not (site.site.keys() - _STOCK or found.environment.get("SMOKE_HTTPFS_URL")):
        return None
    port = site.number("httpfs.http.port", 14000)
    # Hadoop's own folder is copied to every host, so a file there does not show that the server is here.
    is_here = readable != files[:1] or reach.is_open(own_host(), port)
    hosts = elsewhere([site.get("httpfs.http.hostname")]) + [own_host()] * is_here
    scheme = "swebhdfs" if site.enabled("httpfs.ssl.enabled") else "webhdfs"
    return {"SMOKE_HTTPFS_URL": f"{scheme}://{hosts[0]}:{port}" if hosts else ""}
