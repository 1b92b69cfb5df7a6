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
"""
