"""Reads the service's settings from DICEFIGHT_* variables and from settings.ini in the home folder."""

import configparser
import math
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs

from ingest.config import Config
from parser.decoding import decode
from parser.errors import InputError

SETTINGS_FILE = "settings.ini"

_STARTER = """\
# Dicefight's settings. Remove the # before a line to use it, then start Dicefight again.

# The address at which players reach this site. Report links begin with it.
# public_url = https://fights.example.org

# The address that your tunnel or proxy connects from.
# trusted_proxy = 127.0.0.1
"""


def load_config(environ: Mapping[str, str] = os.environ) -> Config:
    """A variable wins over the file, and the file over the default."""
    default_home = platformdirs.user_data_dir("dicefight", appauthor=False)
    home = Path(environ.get("DICEFIGHT_HOME") or default_home).expanduser().absolute()
    path = home / SETTINGS_FILE
    written = _read_file(path)
    values: dict[str, Any] = {}
    for name, convert in _SETTINGS.items():
        variable = f"DICEFIGHT_{name.upper()}"
        from_variable = environ.get(variable, "").strip()
        if text := from_variable or written.get(name):
            try:
                values[name] = convert(text)
            except ValueError as error:
                where = variable if from_variable else f"{name} in {path}"
                raise InputError(f"{where} must be {_EXPECTED[convert]}.") from error
    return Config(home=home, **values)


def write_starter_file(home: Path) -> Path:
    """Leaves a commented settings file for the DM to edit, unless there is one."""
    path = home / SETTINGS_FILE
    if not path.exists():
        path.write_text(_STARTER, encoding="utf-8")
    return path


def _read_file(path: Path) -> dict[str, str]:
    try:
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    # Removing a "#" leaves a space, which would otherwise continue the line above.
    lines = [line.strip() for line in decode(data).splitlines()] if data.strip() else []
    ini = configparser.ConfigParser(interpolation=None, strict=False, inline_comment_prefixes=("#",))
    try:
        ini.read_file(["[dicefight]", *lines])
    except configparser.ParsingError as error:
        number = error.errors[0][0] - 1
        raise InputError(f"Line {number} of {path} is not of the form name = value.") from error
    written = {name: text.strip("\"'") for section in ini.sections() for name, text in ini.items(section)}
    if unknown := sorted(written.keys() - _SETTINGS.keys()):
        raise InputError(f"{path} has no setting called {unknown[0]}; there are {', '.join(_SETTINGS)}.")
    return written


def _public_url(text: str) -> str:
    url = urlsplit(text)
    is_site = url.scheme in ("http", "https") and url.hostname and url.port != 0
    if not is_site or url.path.strip("/") or url.query or url.fragment or " " in text:
        raise ValueError(text)
    return f"{url.scheme}://{url.netloc}"


def _database_url(text: str) -> str:
    scheme, _, rest = text.partition("://")
    if scheme in ("postgres", "postgresql", "postgresql+psycopg"):
        return f"postgresql+psycopg://{rest}"
    if scheme == "sqlite" and rest.strip("/") not in ("", ":memory:"):
        return text
    raise ValueError(scheme)


def _broker_url(text: str) -> str:
    url = urlsplit(text)
    if text != "memory://" and (url.scheme not in ("redis", "rediss") or url.port == 0):
        raise ValueError(url.scheme)
    return text


def _switch(text: str) -> bool:
    if text.lower() not in configparser.ConfigParser.BOOLEAN_STATES:
        raise ValueError(text)
    return configparser.ConfigParser.BOOLEAN_STATES[text.lower()]


def _seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def _count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


_SETTINGS: dict[str, Callable[[str], object]] = {
    "public_url": _public_url,
    "trusted_proxy": str,
    "allow_private_notify": _switch,
    "database_url": _database_url,
    "broker_url": _broker_url,
    "web_threads": _count,
    "judge_seconds": _seconds,
    "lease_seconds": _seconds,
}

# The value itself is never repeated, since an address may hold a password.
_EXPECTED: dict[Callable[[str], object], str] = {
    _public_url: "an address with no path, such as https://fights.example.org",
    _database_url: "a PostgreSQL address, such as postgresql://user:password@host/dicefight",
    _broker_url: "a Redis address, such as redis://host:6379/0",
    _switch: "yes or no",
    _seconds: "a number of seconds above zero",
    _count: "a whole number above zero",
}
