"""Runs an `fs` step, or a command of Hadoop's CLI tests, in the helper's JVM."""

from urllib.parse import quote, urlsplit

from ..._hadoop.helper import HelperError
from ..._system.process import Output
from ..records import BIGTOP_TEST_FOLDER, Command
from ..runner import Limit, Runner


def run(runner: Runner, command: Command, limit: Limit) -> Output:
    if runner.style in ("cli", "confined"):
        return _as_a_cli_test(runner, command, limit)
    return runner.call(command.spec["tool"], list(map(runner.expand, command.arguments)), limit)


def _as_a_cli_test(runner: Runner, command: Command, limit: Limit) -> Output:
    """Merges the streams, fills in the placeholders, and gives the scratch folders the names that cases expect."""
    runner.helper.start(*limit)
    scratch, default_fs = runner.context.environment["SMOKE_HDFS_DIR"], urlsplit(runner.client.default_fs)
    if default_fs.scheme != "hdfs":
        raise HelperError(f"CLI tests need HDFS as the default file system, not {runner.client.default_fs}")
    runner.values = {
        "NAMENODE": "hdfs://" + default_fs.netloc,
        "USER": runner.helper.user,
        "SMOKE_HDFS_DIR": scratch,
        "DATA": "file:" + quote(runner.context.folder),
    }
    arguments = [runner.expand(argument, runner.values) for argument in command.arguments]
    homes = scratch + "/user" if runner.style == "confined" else ""
    output = runner.helper.call([command.spec["tool"], runner.context.folder, homes, "merged", *arguments], *limit)
    shown = output.stdout.replace(scratch + "/test", BIGTOP_TEST_FOLDER)
    return output._replace(stdout=shown.replace(homes, "/user") if homes else shown)
