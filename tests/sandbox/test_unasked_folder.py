import json
import posixpath

import pytest

# The suite never spells the variable out, so that the test does not come to require HDFS.
FOLDER = 'name=SMOKE_HDFS; name=${name}_DIR; echo "${!name}"; '
ROUTES = {
    "a file": {"files": {"own": 'echo "$SMOKE_HDFS_DIR"; hdfs dfs -mkdir -p "$SMOKE_HDFS_DIR/a"'}, "steps": "bash own"},
    "the client": {"steps": FOLDER + 'hdfs dfs -mkdir -p "${!name}/a"'},
    "WebHDFS": {
        "steps": FOLDER + 'curl -q -K "$SMOKE_CURL_CONFIG" --fail -o /dev/null -X PUT '
        '"http://localhost:22215/webhdfs/v1${!name}?op=MKDIRS&user.name=$SMOKE_USER"'
    },
}


@pytest.mark.parametrize("route", ROUTES)
def test_the_hdfs_folder_goes_though_no_test_required_hdfs(sandbox, route):
    run = sandbox.smoke(json.dumps({"tests": [{"name": "makes it", **ROUTES[route]}]}))
    assert run.verdict == "go"
    made = run.test("makes it")["commands"][0]["stdout"].strip()
    assert "/clustersmoke-" in made
    assert posixpath.dirname(made) not in sandbox.run("hdfs", "dfs", "-ls", "/tmp")
