# GNU General Public License v3.0 or later (see LICENSE)


class ModuleDocFragment:
    DOCUMENTATION = r"""
options:
  environment:
    description:
      - Variables to add to the login environment.
      - C(HADOOP_HOME), C(HADOOP_CONF_DIR), C(JAVA_HOME), C(HADOOP_VERSION), C(HADOOP_EXAMPLES_JAR),
        C(HADOOP_STREAMING_JAR) and C(HADOOP_TESTS_JAR) replace what would be discovered.
    type: dict
    default: {}
  principal:
    description: On a cluster with Kerberos, the principal to log in as. Without it, the account's own ticket is used.
    type: str
    default: ""
  keytab:
    description: The path of that principal's keytab. The login goes into a private cache, which is then removed.
    type: path
    default: ""
  trust_store:
    description: A PEM or JKS file of the certificates to trust, in place of the one that C(ssl-client.xml) names.
    type: path
    default: ""
"""

    SITE = r"""
options:
  site:
    description: For the C(smoke) role only. The client's properties, if Hadoop has already been asked for them.
    type: dict
"""
