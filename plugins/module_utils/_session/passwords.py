"""The secrets that a command could print from the configuration of Hadoop's client, or of another service's."""

import contextlib
import os
from typing import List

from .._hadoop import configuration, masking
from .._hadoop.discovery import Client
from .._services import finding
from .._services.declared import SERVICES


def of_client(client: Client) -> List[str]:
    properties = {}
    for name in (*configuration.SITE_FILES, "ssl-client.xml", "ssl-server.xml"):
        with contextlib.suppress(configuration.ConfigurationError):
            properties.update(configuration.site_properties(os.path.join(client.exports["HADOOP_CONF_DIR"], name)))
    values = {*masking.secret_values(properties), *masking.secret_values(dict(properties, **client.conf.site))}
    for properties in finding.client_settings(client.environment, client.conf):
        # Masking a stock password such as `hive` would garble every class name, and so give it away.
        values.update(each for each in masking.secret_values(properties) if each not in (*SERVICES, "hadoop"))
    return sorted(values)
