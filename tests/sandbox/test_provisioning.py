"""The install role's sources and guards, in folders of their own. Nothing here starts a daemon."""

import functools
import hashlib
import http.server
import json
import subprocess
import threading

import pytest
from support import ROOT, play

INVENTORY = ROOT / "inventories/sandbox"


@pytest.fixture(scope="module")
def archive(sandbox_folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("downloads") / "hadoop-3.5.0.tar.gz"
    subprocess.run(["tar", "-I", "gzip -1", "-cf", path, "-C", sandbox_folder / "releases", "hadoop-3.5.0"], check=True)
    return path, "sha512:" + hashlib.sha512(path.read_bytes()).hexdigest()


def provision(folder, playbook=None, **variables):
    own = folder / "install.yml"
    own.write_text(json.dumps([{"hosts": "all", "gather_facts": False, "roles": ["clustersmoke.hadoop.install"]}]))
    apart = {"hadoop_root": str(folder / "root"), "hadoop_cache_dir": str(folder / "cache"), "hadoop_port_offset": 6543}
    return play(folder, INVENTORY, playbook=playbook or own, **apart | variables)


def test_an_archive_from_a_url_is_verified_and_installed(archive, tmp_path):
    path, checksum = archive
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=path.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/{path.name}"
        assert provision(tmp_path, hadoop_archive=url, hadoop_archive_checksum=checksum).rc == 0
        server.shutdown()
    assert "Hadoop 3.5.0" in subprocess.check_output([tmp_path / "root/current/bin/hadoop", "version"], text=True)
    assert "or run upgrade.yml" in provision(tmp_path, hadoop_version="3.4.2").output


def test_an_archive_with_a_wrong_checksum_is_not_unpacked(archive, tmp_path):
    run = provision(tmp_path, hadoop_archive=str(archive[0]), hadoop_archive_checksum="sha512:" + "0" * 128)
    assert run.rc != 0
    assert "did not match" in run.output
    assert list((tmp_path / "root/releases").iterdir()) == []


def test_a_folder_from_elsewhere_is_never_touched(tmp_path):
    (tmp_path / "root").mkdir()
    (tmp_path / "root/fsimage").write_text("precious")
    assert "holds files that this collection did not install" in provision(tmp_path, "playbooks/provision.yml").output
    assert "provisioned no Hadoop" in provision(tmp_path, "playbooks/upgrade.yml").output
    assert "nothing is removed" in provision(tmp_path, "playbooks/teardown.yml").output
    assert [path.name for path in (tmp_path / "root").iterdir()] == ["fsimage"]


@pytest.mark.parametrize("path", ["absent/../theirs", "link", "absent/../link/", "elsewhere/down/../../theirs"])
def test_a_folder_from_elsewhere_is_recognised_by_any_path(tmp_path, path):
    (tmp_path / "theirs/sub").mkdir(parents=True)
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "link").symlink_to("theirs")
    (tmp_path / "elsewhere/down").symlink_to("../theirs/sub")
    given = {"hadoop_root": f"{tmp_path}/{path}", "hadoop_archive": "/no/archive"}
    assert f"{tmp_path}/theirs holds files that this collection did not install" in provision(tmp_path, **given).output
    assert "provisioned no Hadoop" in provision(tmp_path, "playbooks/upgrade.yml", **given).output
    assert "nothing is removed" in provision(tmp_path, "playbooks/teardown.yml", **given).output
    assert [each.name for each in (tmp_path / "theirs").iterdir()] == ["sub"]
    assert not (tmp_path / "absent").exists()


def test_teardown_removes_the_folder_that_a_link_leads_to(tmp_path):
    (tmp_path / "disk").mkdir()
    (tmp_path / "root").symlink_to("disk")
    provision(tmp_path, hadoop_archive="/no/archive")
    assert (tmp_path / "disk/provisioned-by-clustersmoke").exists()
    assert provision(tmp_path, "playbooks/teardown.yml").rc == 0
    assert not (tmp_path / "disk").exists()


def test_a_running_hadoop_from_elsewhere_is_refused(sandbox_folder, tmp_path):
    run = provision(tmp_path, "playbooks/provision.yml", hadoop_port_offset=12345)
    assert run.rc != 0
    assert "is in use, perhaps by another Hadoop" in run.output
    assert not (tmp_path / "root").exists()
