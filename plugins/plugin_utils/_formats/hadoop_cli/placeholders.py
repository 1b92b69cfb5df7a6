"""The dialects of Hadoop's CLI test format. Placeholders become `${NAME}`, which the host fills in."""

import re
from string import Template

from ....module_utils._steps.records import BIGTOP_TEST_FOLDER

_HADOOP = {"NAMENODE": "${NAMENODE}", "CLITEST_DATA": "${DATA}", "USERNAME": "${USER}", "#LF#": "\n"}
_BIGTOP = _HADOOP | {
    "USER_NAME": "${USER}",
    "TEST_DIR_ABSOLUTE": "${SMOKE_HDFS_DIR}/test",
    "HCFS_SCHEME": "hdfs:",
    "HCFS_DIRSIZE": "0",
    "HCFS_NNMATCH": r"\w+[-.a-z0-9]*(:[0-9]+)?",
}
_HOME = re.compile(r"\A(\$\{NAMENODE\}|hdfs://|hdfs:)?(?=/user/\$\{USER\}(/|\Z))")


class Dialect:
    def __init__(self, texts: list[str]) -> None:
        everything = "\n".join(texts)
        self._is_bigtop = any(name in everything for name in _BIGTOP.keys() - _HADOOP.keys())
        self._values = (_BIGTOP if self._is_bigtop else _HADOOP) | {"$": "$$"}
        self._placeholder = re.compile("|".join(map(re.escape, self._values)))
        self.has_test_folder = "TEST_DIR_ABSOLUTE" in everything

    def template(self, text: str) -> str:
        return self._placeholder.sub(lambda found: self._values[found.group()], text)

    def expected(self, text: str) -> str:
        return self.template(text).replace(_BIGTOP["TEST_DIR_ABSOLUTE"], BIGTOP_TEST_FOLDER)

    def arguments(self, command: str) -> tuple[str, ...]:
        """Splits a command into words.

        There is no shell, and so there are no escapes. Bigtop's harness also keeps quotes.
        """
        if self._is_bigtop:
            words = [word for word in command.split(" ") if word]
        else:
            words = ["".join(groups) for groups in re.findall(r"""'([^']*)'|"([^"]*)"|(\S+)""", command)]
        return tuple(map(self.template, words))


def in_throwaway_home(argument: str) -> str:
    return _HOME.sub(lambda found: found.group() + "${SMOKE_HDFS_DIR}", argument)


def fill(template: str, values: dict[str, str]) -> str:
    return Template(template).substitute(values)
