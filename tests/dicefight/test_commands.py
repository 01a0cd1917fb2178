"""check, parse, roster and rules, and dicefight.check(), on the example that explains the total cap."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import dicefight
from adjudicator.explanations import explain, explanations
from adjudicator.rosters.loading import load_roster
from dicefight.cli import COMMANDS, main

RULE = explain("total-bonus-cap")
SAMPLE = Path(__file__).parents[2] / "web" / "sample"
CHECK = ("check", "illegal.txt", "--roster", "roster.yaml")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    write("legal.txt", RULE.legal.log)
    write("illegal.txt", RULE.illegal.log)
    write("roster.yaml", RULE.illegal.roster)


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)


def process(*arguments, python=(), stdout=subprocess.PIPE, **environment):
    command = [sys.executable, *python, "-m", "dicefight", *arguments]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment)


def words(result):
    return " ".join(result.stdout.split())


def test_a_violation_leads_the_report_with_its_evidence_and_exits_1():
    result = run(*CHECK)
    [finding] = json.loads(run(*CHECK, "--json").stdout)["fights"][0]["findings"]
    assert result.exit_code == 1
    assert result.stdout.startswith("1 violation in 1 fight.")
    assert f"VIOLATION Akane, line {finding['line']}: total-bonus-cap {finding['message']}" in words(result)
    for line in finding["evidence"]:
        assert f"{line} | {RULE.illegal.log.splitlines()[line - 1]}" in words(result)
    assert "= 11, against 10" in words(result)
    assert f"Did it matter? {finding['impact']}" in words(result)


def test_a_legal_fight_exits_0_and_says_what_it_could_not_check():
    [fight] = json.loads(run("check", "legal.txt", "--json").stdout)["fights"]
    result = run("check", "legal.txt", "--unchecked")
    assert result.exit_code == 0
    assert result.stdout.startswith("No violations found in what could be checked of 1 fight")
    assert "rules not fully checked" in result.stdout.splitlines()[1]
    not_checked = words(result).partition("Not checked")[2]
    for entry in fight["unchecked"]:
        assert entry["rule"] in not_checked
        assert (entry["missing"]["name"] if entry["missing"] else entry["reason"]) in not_checked
    assert f"Placed {fight['coverage']['rolls_placed']} of 4 rolls" in words(result)


def test_the_missing_facts_are_a_short_list_unless_all_are_asked_for():
    def listed(*flags):
        section = run("check", "legal.txt", *flags).stdout.partition("Not checked")[2].partition("\n\n")[0]
        return [" ".join(item.split()) for item in section.split("\n    - ")[1:]]

    short, whole = listed(), listed("--unchecked")
    assert short == [*whole[:5], f"And {len(whole) - 5} more missing facts; --unchecked lists them all."]


def test_only_a_wholly_checked_log_is_simply_cleared():
    timed = [
        f"[CHAT WINDOW TEXT] [Sat Apr 03 11:{n:02}:00] {line}\n"
        for n, line in enumerate(RULE.legal.log.splitlines())
    ]
    check = ("check", "-", "--roster", "roster.yaml")
    assert run(*check, stdin="".join(timed)).stdout.startswith("No violations found in 1 fight.\nRead")
    stray = "[CHAT WINDOW TEXT] [Sat Apr 03 18:00:00] Chie: Roll 1d6: 4 = Total: 4\n"
    assert run(*check, stdin="".join(timed) + stray).stdout.splitlines()[:2] == [
        "No violations found in what could be checked of 1 fight.",
        "Gaps: 1 roll in no fight.",
    ]


def test_a_fight_names_its_winner_and_how_it_stands_with_the_violations_undone():
    said = words(run("check", str(SAMPLE / "fight.txt"), "--roster", str(SAMPLE / "roster.yaml")))
    assert "Suzume Enjouji won: Benkei Iwakura was knocked out in round 4." in said
    assert "Benkei Iwakura has 20 HP, not 0. The winner could have changed." in said


def test_talk_with_no_fight_exits_0():
    talk = "Akane: Lovely evening.\nBotan: So it is.\n"
    result = run("check", "-", "--json", stdin=talk)
    assert (result.exit_code, json.loads(result.stdout)["fights"]) == (0, [])
    assert run("check", "-", stdin=talk).stdout.startswith("No fight found.")


def test_house_rules_that_lower_the_rule_change_the_exit_code():
    write("house.yaml", "extends: elements\nrules: {total-bonus-cap: note}")
    result = run(*CHECK, "--ruleset", "house.yaml")
    assert result.exit_code == 0
    assert "NOTE Akane" in words(result)


def test_rolled_over_files_are_one_log():
    lines = [
        f"[CHAT WINDOW TEXT] [Sat Apr 03 11:{n:02}:00] {line}\n"
        for n, line in enumerate(RULE.illegal.log.splitlines())
    ]
    write("1.txt", "".join(lines[:6]))
    write("2.txt", "".join(lines[6:]))
    [fight] = json.loads(run("check", "2.txt", "1.txt", "--roster", "roster.yaml", "--json").stdout)["fights"]
    assert [finding["rule"] for finding in fight["findings"]] == ["total-bonus-cap"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check missing.txt", "missing.txt: there is no such file"),
        ("check .", "it is a folder"),
        ("check empty.txt", "empty"),
        ("parse picture.png", "picture"),
        ("roster picture.png", "picture"),
        ("check legal.txt --roster picture.png", "Cannot use picture.png"),
        ("check legal.txt --roster typo.yaml --json", 'Line 3 of typo.yaml (Ren): "levle"'),
        ("check legal.txt --ruleset elemnts", 'did you mean "elements"?'),
        ("check legal.txt --ruleset house.yaml", "house.yaml: there is no such file"),
        ("check legal.txt --jsno", "--json"),
        ("check", "LOG"),
        ("roster", "Give a log"),
        ("rules total-bonus", "total-bonus-cap"),
        ("chekc legal.txt", 'did you mean "check"?'),
    ],
)
def test_unusable_input_is_one_line_and_exit_2(arguments, cause):
    write("empty.txt", "")
    write("typo.yaml", "characters:\n- name: Ren\n  levle: 3")
    Path("picture.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(64))
    result = run(*arguments.split())
    [line] = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in line


@pytest.mark.parametrize(("failure", "code"), [(KeyError, 2), (KeyboardInterrupt, 130)])
def test_a_failure_is_never_taken_for_a_violation(monkeypatch, failure, code):
    def judge(*arguments):
        raise failure

    monkeypatch.setattr("dicefight.cli.check.judge", judge)
    result = run(*CHECK)
    assert result.exit_code == code
    assert "Traceback" not in result.stderr


def test_json_is_the_same_bytes_everywhere_and_needs_no_heavy_library():
    write("illegal.txt", RULE.illegal.log.replace("*dodges*", "*dodges, shouting 風遁*"))
    first = process(*CHECK, "--json", python=["-X", "importtime"], PYTHONHASHSEED="1")
    second = process(*CHECK, "--json", PYTHONHASHSEED="2", PYTHONIOENCODING="cp1252")
    assert first.stdout == second.stdout
    assert "風遁" in str(json.loads(first.stdout.decode("ascii")))
    modules = {line.rpartition("|")[2].strip() for line in first.stderr.decode().splitlines()}
    assert "msgspec" in modules
    assert not modules & {"rich", "flask", "celery", "sqlalchemy", "openpyxl"}


@pytest.mark.parametrize("command", [CHECK, ("parse", "illegal.txt")], ids=["check", "parse"])
def test_players_text_is_inert_and_survives_a_cp1252_console(command):
    write("illegal.txt", RULE.illegal.log.replace("so 23", "so 23 [red]\x1b]0;title\x07\u202e Fūton 風"))
    result = process(*command, PYTHONIOENCODING="cp1252", FORCE_COLOR="1")
    assert result.stderr == b""
    assert b"[red]" in result.stdout and b"Futon ?" in result.stdout
    assert b"\x1b]" not in result.stdout and b"\x07" not in result.stdout


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_a_closed_pipe_leaves_the_verdict(form):
    reader, writer = os.pipe()
    os.close(reader)
    result = process("check", "legal.txt", *form, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


def test_parse_lists_jutsu_and_rolls():
    write(
        "log.txt",
        "Akane: *shoots* [Flame Arrow]\nAkane: Wisdom Check, Roll 1d20: 14 + Modifier: 12 = Total: 26\n",
    )
    parsed = json.loads(run("parse", "log.txt", "--roster", "roster.yaml", "--json").stdout)
    emote, roll = parsed["messages"]
    assert (parsed["version"], emote["line"], emote["speaker"], emote["channel"]) == (1, 1, "Akane", "talk")
    assert [name.endswith("Flame Arrow") for name in emote["jutsu"]] == [True]
    assert roll["rolls"] == [
        {"roller": "Akane", "stat": "wis", "dice": [{"sides": 20, "value": 14, "kept": True}]}
        | {"modifier": 12, "terms": [], "total": 26, "source": "bag"}
    ]
    assert "roll: Akane, WIS: d20 (14) +12 modifier = 26" in run("parse", "log.txt").stdout


def test_a_drafted_roster_loads_and_says_how_to_confirm_it():
    result = run("roster", "legal.txt")
    akane = next(one for one in load_roster(result.stdout).characters if one.name == "Akane")
    assert akane.drafted and akane.mods["dex"] == 12
    assert 'delete its "drafted: true" line' in result.stdout


def test_roster_shows_what_it_did_not_understand_and_keeps_macrons_in_cp1252():
    write("post.txt", "Name) Fūton: Gust\nPvP Effect) 1d6 DMG, Only in a gale.")
    result = process("roster", "--roster", "post.txt", PYTHONIOENCODING="cp1252")
    [gust] = load_roster(result.stdout).jutsu
    assert (gust.name, gust.unread) == ("Fūton: Gust", ("Only in a gale",))
    assert b"was not understood" in result.stdout


def test_rules_lists_every_rule_or_those_in_force():
    listed = run("rules").stdout
    assert all(f"\n  {rule.id} " in listed for rule in explanations())
    in_force = run("rules", "--ruleset", "narutoverse").stdout
    assert "counter-limit" in in_force and "total-bonus-cap" not in in_force


def test_a_rule_is_explained_with_both_examples():
    explained = words(run("rules", "Total_Bonus_Cap"))
    assert RULE.summary in explained
    assert RULE.legal.log.splitlines()[-1] in explained
    assert RULE.illegal.log.splitlines()[-1] in explained


@pytest.mark.parametrize(
    ("log", "roster"),
    [
        ("illegal.txt", "roster.yaml"),
        (Path("illegal.txt"), [Path("roster.yaml")]),
        (RULE.illegal.log, RULE.illegal.roster),
        ([RULE.illegal.log.encode("utf-16")], RULE.illegal.roster.encode()),
    ],
    ids=["names", "paths", "text", "bytes"],
)
def test_the_python_api_returns_what_json_prints(log, roster):
    assert dicefight.check(log, roster) == json.loads(run(*CHECK, "--json").stdout)


def test_the_python_api_takes_a_ruleset_and_raises_value_error():
    assert dicefight.check("legal.txt", ruleset="narutoverse")["fights"][0]["ruleset"] == "narutoverse"
    with pytest.raises(ValueError, match="no such file"):
        dicefight.check("missing.txt")


def test_help_lists_every_command():
    listed = run("--help").stdout
    assert all(f"\n  {name} " in listed for name in COMMANDS)
