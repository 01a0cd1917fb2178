"""`dicefight relay` against `dicefight serve`, as real processes."""

import pytest
from click.testing import CliRunner

from adjudicator.explanations import example_roster
from benchmarks.serving import DICEFIGHT, Deployment, Process
from dicefight.cli.relay import command
from tests.ingest.live.by_hand import SWITCH
from tests.scripts import write_log
from tests.waiting import wait_for


def test_a_fight_gets_through_although_both_ends_are_killed(tmp_path):
    lines = write_log(SWITCH.replace("Akane:", "+15s Akane:")).splitlines(keepends=True)
    log = tmp_path / "nwclientLog1.txt"
    with Deployment(tmp_path / "site") as deployment:
        server = deployment.serve().wait_until_ready()
        settings = {"name": "Arena", "roster": example_roster()}
        channel = deployment.call(server, "POST", "channels", json=settings).json()
        server.kill()

        log.write_text("".join(lines[:6]), encoding="cp1252")
        command = [DICEFIGHT, "relay", "nwn", str(tmp_path), "--url", channel["webhook_url"]]
        environ = deployment.environ | {"DICEFIGHT_RELAY_SECRET": channel["secret"]}
        following = Process(command, environ, tmp_path / "relay.txt", "Messages are kept")
        deployment.processes.append(following)
        following.wait_until_ready()
        assert "already running" in deployment.run(*command[1:], "--secret", channel["secret"]).stderr
        following.kill()

        # The game has been started again, so only the spool still has the first half.
        log.write_text("".join(lines[6:]), encoding="cp1252")
        # The address changes too, as a tunnel's does. Wine may keep the port of a program that was killed.
        killed, server = server, deployment.serve()
        following.command = [*command[:-1], channel["webhook_url"].replace(killed.url, server.url)]
        following.start()
        server.wait_until_ready()

        def report():
            return deployment.call(server, "GET", f"channels/{channel['id']}").json()["report"]

        wait_for(lambda: report()["log"]["messages"] == len(lines))
        (fight,) = report()["fights"]
        assert [(found["rule"], found["line"]) for found in fight["findings"]] == [("declaration-changed", 5)]
        assert channel["secret"] not in following.output + killed.output + server.output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nwn", "no-such-folder"], "There is no folder at no-such-folder."),
        (["nwn", ".", "--url", "hooks/1"], "whole web address"),
        (["nwn", ".", "--secret", "whsec_"], "copy it again"),
        (["discord", "--channel", "#arena", "--token", "a.b.c"], "Copy Link"),
    ],
)
def test_a_mistake_gets_one_line(arguments, cause, monkeypatch):
    monkeypatch.setattr("dicefight.running.run_as_a_server", lambda: None)
    usual = ["--url", "http://localhost/hooks/1", "--secret", "whsec_c2VjcmV0"]
    result = CliRunner().invoke(command, [arguments[0], *usual, *arguments[1:]])
    assert (result.exit_code, cause in result.stderr, result.stderr.count("\n")) == (1, True, 1)
