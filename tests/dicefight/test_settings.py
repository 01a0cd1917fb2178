import pytest

from dicefight.settings import load_config, write_starter_file
from ingest.config import Config
from parser.errors import InputError


def load(home, file=None, encoding="utf-8", **variables):
    if file is not None:
        (home / "settings.ini").write_bytes(file.encode(encoding))
    return load_config({"DICEFIGHT_HOME": str(home)} | {f"DICEFIGHT_{k}": v for k, v in variables.items()})


def test_nothing_needs_setting_and_the_starter_file_changes_nothing(tmp_path):
    assert load(tmp_path) == Config(home=tmp_path)
    write_starter_file(tmp_path)
    assert load(tmp_path) == Config(home=tmp_path)


def test_the_starter_file_works_with_its_marks_removed_and_is_never_overwritten(tmp_path):
    starter = write_starter_file(tmp_path).read_text(encoding="utf-8")
    load(tmp_path, starter.replace("# public_url", " public_url").replace("# trusted", "  trusted"))
    write_starter_file(tmp_path)
    config = load(tmp_path)
    assert (config.public_url, config.trusted_proxy) == ("https://fights.example.org", "127.0.0.1")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_file_may_be_saved_by_notepad(tmp_path, encoding):
    config = load(tmp_path, '# café\r\nPublic_URL = "https://dojo.example/"  # ours\r\n', encoding)
    assert config.public_url == "https://dojo.example"


def test_a_variable_wins_over_the_file(tmp_path):
    config = load(tmp_path, "web_threads = 3\nallow_private_notify = yes", WEB_THREADS="5")
    assert (config.web_threads, config.allow_private_notify) == (5, True)


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg"])
def test_postgresql_is_reached_through_psycopg(tmp_path, scheme):
    assert load(tmp_path, DATABASE_URL=f"{scheme}://u@h/d").database_url == "postgresql+psycopg://u@h/d"


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("\njust words", "Line 2 of .*settings.ini is not of the form name = value"),
        ("public_ulr = https://a.example", "no setting called public_ulr"),
        ("public_url = dojo.example", "public_url in .* must be an address"),
        ("public_url = https://dojo.example/fights", "with no path"),
        ("public_url = https://dojo.example:port", "must be an address"),
        ("web_threads = 0", "whole number above zero"),
        ("judge_seconds = nan", "number of seconds"),
        ("allow_private_notify = perhaps", "yes or no"),
        ("broker_url = amqp://host", "a Redis address"),
    ],
)
def test_a_mistake_is_named(tmp_path, file, cause):
    with pytest.raises(InputError, match=cause):
        load(tmp_path, file)


def test_a_bad_address_is_not_repeated_since_it_may_hold_a_password(tmp_path):
    with pytest.raises(InputError, match="DICEFIGHT_DATABASE_URL must be") as refusal:
        load(tmp_path, DATABASE_URL="mysql://dm:hunter2@host/db")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "is_local"),
    [
        ("", True),
        ("http://127.0.0.1:8000", True),
        ("http://localhost", True),
        ("http://[::1]:8000", True),
        ("http://192.168.1.20:8000", False),
        ("https://dojo.example", False),
    ],
)
def test_links_are_local_on_loopback_only(tmp_path, url, is_local):
    assert load(tmp_path, PUBLIC_URL=url).links_are_local is is_local
