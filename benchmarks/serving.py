"""Real `dicefight` processes on a home folder of their own, for the benchmarks and the tests."""

import os
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import requests

from benchmarks.backends import free_port, wait_until
from dicefight.settings import load_config
from ingest.config import Config

DICEFIGHT = str(Path(sysconfig.get_path("scripts")) / "dicefight")


class Process:
    """A program that can be killed and started again, with its output in a file."""

    def __init__(self, command: Sequence[str], environ: dict[str, str], output: Path, ready: str) -> None:
        self.command, self._environ, self._output, self._ready = command, environ, output, ready
        self._starts = 0
        self.start()

    def start(self) -> None:
        self._starts = self.output.count(self._ready) + 1
        with self._output.open("ab") as output:
            self.popen = subprocess.Popen(
                self.command, env=self._environ, stdout=output, stderr=output, start_new_session=True
            )

    def wait_until_ready(self) -> Self:
        def is_ready() -> bool:
            if self.popen.poll() is not None:
                raise RuntimeError(f"{self.command} ended:\n{self.output}")
            return self.output.count(self._ready) >= self._starts

        wait_until(is_ready, f"{self.command} to start")
        return self

    def kill(self) -> None:
        self.popen.kill()
        self.popen.wait()

    @property
    def output(self) -> str:
        return self._output.read_text(encoding="utf-8", errors="replace") if self._output.exists() else ""


class Server(Process):
    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.command[self.command.index('--port') + 1]}"


class Deployment:
    """A context manager that ends its processes. Settings go by name, such as `broker_url="redis://…"`."""

    def __init__(self, folder: Path, **settings: str) -> None:
        self.folder = folder
        self.home = folder / "home"
        self.processes: list[Process] = []
        self.environ = {
            name: value for name, value in os.environ.items() if not name.startswith("DICEFIGHT_")
        }
        settings = {"home": str(self.home), "allow_private_notify": "yes", **settings}
        self.environ |= {f"DICEFIGHT_{name.upper()}": value for name, value in settings.items()}
        folder.mkdir(parents=True, exist_ok=True)

    @property
    def config(self) -> Config:
        return load_config(self.environ)

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [DICEFIGHT, *arguments]
        return subprocess.run(
            command, env=self.environ, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=120
        )

    def serve(self, *arguments: str) -> Server:
        """Returns at once, so that several can start together; call `wait_until_ready()`."""
        return self._server([DICEFIGHT, "serve", *arguments])

    def serve_module(self, module: str) -> Server:
        """Some other web server, which takes --port and prints Ctrl-C when it is ready."""
        return self._server([sys.executable, "-m", module])

    def worker(self, *arguments: str) -> Process:
        worker = Process([DICEFIGHT, "worker", *arguments], self.environ, self._next_output(), "Ctrl-C")
        self.processes.append(worker)
        return worker

    @cached_property
    def auth(self) -> dict[str, str]:
        """The headers of a DM's API call."""
        created = self.run("token", "create", "DM")
        if created.returncode:
            raise RuntimeError(created.stderr)
        return {"Authorization": f"Bearer {created.stdout.strip()}"}

    def call(self, server: Server, method: str, path: str, **request: Any) -> requests.Response:
        """A DM's call to /api/v1/PATH."""
        return requests.request(
            method, f"{server.url}/api/v1/{path}", headers=self.auth, timeout=60, **request
        )

    def _server(self, command: list[str]) -> Server:
        server = Server([*command, "--port", str(free_port())], self.environ, self._next_output(), "Ctrl-C")
        self.processes.append(server)
        return server

    def _next_output(self) -> Path:
        return self.folder / f"process-{len(self.processes)}.txt"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes:
            process.kill()
