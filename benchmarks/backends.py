"""Throwaway PostgreSQL and Redis servers on loopback, for the benchmarks and the tests."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import Any, Self


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_until(condition: Callable[[], object], what: str, seconds: float = 90) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds:g} s for {what}.")
        time.sleep(0.02)


def missing_backends() -> str | None:
    """What this machine lacks to run both servers, or None."""
    needs = {
        "PostgreSQL": _postgresql_folder(),
        "Redis": shutil.which("redis-server"),
        'the "scale" extra': find_spec("psycopg") and find_spec("redis"),
    }
    missing = [name for name, found in needs.items() if not found]
    if sys.platform == "win32":
        return "the throwaway PostgreSQL and Redis servers do not run on Windows"
    return f"not installed: {', '.join(missing)}" if missing else None


def _postgresql_folder() -> Path | None:
    # Debian keeps the server's programs off the path.
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


class _Server:
    stop_signal = signal.SIGTERM
    _process: subprocess.Popen[Any]

    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="dicefight-"))

    def start(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        """Abruptly, as in a crash."""
        self._process.send_signal(self.stop_signal)
        self._process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)


class PostgreSQL(_Server):
    def __init__(self) -> None:
        super().__init__()
        self.stop_signal = signal.SIGQUIT
        self._numbers = count(1)
        self._options: dict[str, Any] = {"cwd": self.folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self._options["user"] = "nobody"
        setup = ["-D", "data", "-U", "dicefight", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([self._program("initdb"), *setup], check=True, **self._options)

    def start(self) -> None:
        where = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        command = [self._program("postgres"), *where, "-c", "max_connections=200"]
        self._process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._options)
        is_ready = [self._program("pg_isready"), "-q", "-d", self.url("postgres")]
        wait_until(lambda: subprocess.run(is_ready).returncode == 0, "PostgreSQL to start")

    def url(self, database: str) -> str:
        return f"postgresql://dicefight@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        """The address of an empty database."""
        name = f"dicefight_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def execute(self, statement: str) -> None:
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement.encode())

    @staticmethod
    def _program(name: str) -> str:
        return str((_postgresql_folder() or Path()) / name)


class Redis(_Server):
    """Saves nothing, so a restart also empties it."""

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def start(self) -> None:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(self._answers, "Redis to start")

    def empty(self) -> None:
        import redis

        with redis.Redis.from_url(self.url) as client:
            client.flushall()

    def _answers(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
