"""The commands that run the service, as real processes."""

import re
import shlex
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import requests

from benchmarks.serving import DICEFIGHT, Deployment, Process
from ingest.store.database import connect
from ingest.store.dms import add_dm
from tests.ingest.uploads import SPAR
from tests.waiting import wait_for


@pytest.fixture
def deployment(tmp_path):
    with Deployment(tmp_path) as deployment:
        yield deployment


def refusal(finished):
    """The one line that a command ended with."""
    assert (finished.returncode, finished.stdout) == (1, "")
    [line] = finished.stderr.splitlines()
    return line


def test_a_first_start_prints_the_address_and_a_setup_link_and_judges_an_upload(deployment):
    server = deployment.serve().wait_until_ready()
    assert f"running at {server.url}\n" in server.output
    assert str(deployment.home / "settings.ini") in server.output
    assert requests.get(re.search(r"http\S+/setup/\S+", server.output)[0]).status_code == 200
    assert requests.get(f"{server.url}/healthz").status_code == 200

    log_id = deployment.call(server, "POST", "logs", files={"log": SPAR}).json()["id"]
    [url] = wait_for(lambda: deployment.call(server, "GET", f"logs/{log_id}").json()["urls"])
    assert url.startswith(f"{server.url}/f/")
    assert "Akane" in requests.get(url).text
    assert "WARNING" not in server.output


def test_links_use_the_public_address_from_the_settings_file(deployment):
    deployment.home.mkdir()
    (deployment.home / "settings.ini").write_text("public_url = https://dojo.example/\n", encoding="utf-8")
    server = deployment.serve().wait_until_ready()
    log_id = deployment.call(server, "POST", "logs", files={"log": SPAR}).json()["id"]
    [url] = wait_for(lambda: deployment.call(server, "GET", f"logs/{log_id}").json()["urls"])
    assert url.startswith("https://dojo.example/f/")


@pytest.mark.parametrize(("proxy", "is_believed"), [("127.0.0.1", True), ("", False)])
def test_only_a_trusted_proxy_is_believed_about_https(tmp_path, proxy, is_believed):
    with Deployment(tmp_path, trusted_proxy=proxy) as deployment:
        server = deployment.serve().wait_until_ready()
        page = requests.get(f"{server.url}/sign-in", headers={"X-Forwarded-Proto": "https"})
    assert ("Secure" in page.headers["Set-Cookie"]) is is_believed


def test_a_second_server_on_one_home_names_the_first_until_that_is_killed(deployment):
    server = deployment.serve().wait_until_ready()
    assert f"already running at {server.url} " in refusal(deployment.run("serve", "--port", "0"))
    server.kill()
    deployment.serve().wait_until_ready()


@pytest.mark.skipif(sys.platform == "win32", reason=".ci/windows tries this with the default browser")
def test_open_steps_round_a_busy_port_and_later_shows_the_running_site(deployment, tmp_path):
    opened = tmp_path / "opened.txt"
    opened.touch()
    note = "import sys; print(sys.argv[2], file=open(sys.argv[1], 'a'))"
    deployment.environ["BROWSER"] = shlex.join([sys.executable, "-c", note, str(opened), "%s"])
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [DICEFIGHT, "serve", "--open", "--port", port]
        deployment.processes.append(
            server := Process(command, deployment.environ, tmp_path / "out", "Ctrl-C")
        )
        assert f"Port {port} is busy" in server.wait_until_ready().output
        wait_for(opened.read_text)
        assert deployment.run("serve", "--open", "--port", port).returncode == 0
    site = re.search(r"running at (\S+)", server.output)[1]
    first, second = opened.read_text().split()
    for link in (first, second):
        assert link.startswith(f"{site}/setup/") and requests.get(link).status_code == 200

    with closing(connect(deployment.config)) as db, db.write() as session:
        add_dm(session, "Sora", "no password")
    deployment.run("serve", "--open")
    assert opened.read_text().split()[2:] == [f"{site}/"]


def test_a_port_in_use_is_named(deployment):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is in use" in refusal(deployment.run("serve", "--port", port))


@pytest.mark.parametrize("command", [["worker"], ["serve", "--no-worker"]])
def test_workers_apart_from_the_site_need_a_broker(deployment, command):
    assert "DICEFIGHT_BROKER_URL" in refusal(deployment.run(*command))


def test_tokens_can_be_made_on_a_fresh_home_by_several_at_once(deployment):
    with ThreadPoolExecutor() as shells:
        runs = list(shells.map(lambda name: deployment.run("token", "create", name), "ABC"))
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 3
    assert all(re.fullmatch(r"df_[\w-]{32}\n", run.stdout) for run in runs)
    stored = b"".join(path.read_bytes() for path in deployment.home.iterdir())
    assert not any(run.stdout.strip().encode() in stored for run in runs)


def test_a_database_from_a_newer_release_is_refused(deployment):
    deployment.run("token", "create", "Sora")
    with closing(sqlite3.connect(deployment.home / "dicefight.sqlite3")) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer release of Dicefight" in refusal(deployment.run("serve", "--port", "0"))


def test_a_damaged_database_is_refused_and_left_alone(deployment):
    deployment.home.mkdir()
    (deployment.home / "dicefight.sqlite3").write_bytes(SPAR)
    assert "file is not a database" in refusal(deployment.run("token", "create", "Sora"))
    assert (deployment.home / "dicefight.sqlite3").read_bytes() == SPAR
