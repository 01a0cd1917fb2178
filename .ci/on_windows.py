"""What .ci/windows runs on Windows Python, in a fresh copy of the project. Nothing is installed yet."""

import ctypes
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent
START = ROOT / "Start Dicefight.bat"
SAMPLE = ROOT / "web" / "sample"
FIGHT = (SAMPLE / "fight.txt").read_bytes().replace(b"\n", b"\r\n").splitlines(keepends=True)
# Both are set up by .ci/windows, inside its Wine prefix.
GAME_LOGS, OPENED = Path(os.environ["GAME_LOGS"]), Path(os.environ["OPENED_PAGES"])
RUN = (sys.executable, "run.py")
# Wine may keep the port of a program that was killed, so only one check takes the usual port.
ON_ANY_PORT = (*RUN, "--port", "0")
PATIENCE, INSTALL_PATIENCE = 180, 1200
KERNEL = ctypes.windll.kernel32


def wait_for(condition: Callable[[], Any], what: str, seconds: float = PATIENCE) -> Any:
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.3)
    return value


def run(*arguments: str | Path, status: int = 0) -> str:
    done = subprocess.run([*RUN, *arguments], input="", capture_output=True, text=True, errors="replace")
    assert done.returncode == status, done
    return done.stdout.strip()


class Window:
    """A console program and all that it starts, which end together as when its window is closed."""

    def __init__(self, command: str | tuple[str, ...], **environ: str) -> None:
        self._output = Path(tempfile.mkdtemp(), "output.txt")
        with self._output.open("ab") as output:
            streams = {"stdin": subprocess.PIPE, "stdout": output, "stderr": output}
            self.process = subprocess.Popen(command, env=os.environ | environ, **streams)
        self._job = KERNEL.CreateJobObjectW(None, None)
        KERNEL.AssignProcessToJobObject(self._job, int(self.process._handle))

    @property
    def text(self) -> str:
        return self._output.read_text(errors="replace")

    def shows(self, pattern: str, seconds: float = PATIENCE) -> str:
        def is_shown_or_over() -> bool:
            return self.process.poll() is not None or bool(re.search(f"{pattern}|Press any key", self.text))

        wait_for(is_shown_or_over, pattern, seconds)
        found = re.search(pattern, self.text)
        assert found, f"It ended without showing {pattern}."
        return found[0]

    def stays_open(self, pattern: str) -> None:
        self.shows(pattern)
        time.sleep(3)
        assert self.process.poll() is None, "The window closed before it could be read."
        self.process.communicate(b"\r\n", PATIENCE)
        assert self.process.returncode == 1

    def __enter__(self) -> "Window":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        KERNEL.TerminateJobObject(self._job, 1)
        self.process.wait()
        if failure:
            print(f"The window of {self.process.args} showed:\n{self.text}")


def double_click(file: Path = START, options: str = "", **environ: str) -> Window:
    return Window(f'"{os.environ["COMSPEC"]}" /c ""{file}" {options}"', **environ)


def opened_pages(count: int) -> list[str]:
    def pages() -> list[str]:
        return OPENED.read_text().split() if OPENED.exists() else []

    wait_for(lambda: len(pages()) >= count, "the browser to be opened")
    return pages()


class Dm:
    """Creates the first account, and is signed in."""

    def __init__(self, setup_link: str) -> None:
        self.site, _, token = setup_link.partition("/setup/")
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.submit(f"/setup/{token}", f"/setup/{token}", name="Zoë", password="a long enough password")
        self._token = run("token", "create", "Zoë")

    def open(self, path: str, data: bytes | None = None) -> Any:
        return self._browser.open(self.site + path, data, PATIENCE)

    def read(self, path: str) -> str:
        return self.open(path).read().decode()

    def submit(self, page: str, action: str, **fields: str) -> str:
        """Gives the path that it leads to."""
        token = re.findall(r'name="csrf_token" value="([^"]+)"', self.read(page))[0]
        answer = self.open(action, urlencode({"csrf_token": token, **fields}).encode())
        return answer.url.removeprefix(self.site)

    def call(self, path: str, **body: str) -> Any:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        request = Request(f"{self.site}/api/v1/{path}", json.dumps(body).encode() if body else None, headers)
        return json.load(self._browser.open(request, timeout=PATIENCE))

    def sees(self, path: str, words: str) -> None:
        wait_for(lambda: words in self.read(path), f"“{words}” on {path}")


@contextmanager
def serving(command: tuple[str, ...] = ON_ANY_PORT) -> Iterator[Dm]:
    with Window(command) as window:
        link = window.shows(r"http\S+/setup/\S+(?=\s)", INSTALL_PATIENCE)
        yield Dm(link)
        assert "Traceback" not in window.text


def play(dm: Dm, channel: str) -> None:
    """Writes the sample fight as the game does: a line at a time, to a file that it keeps open."""
    with (GAME_LOGS / "nwclientLog1.txt").open("wb", buffering=0) as log:
        for line in FIGHT:
            log.write(line)
            time.sleep(0.05)
        dm.sees(channel, "/fights/")
        log.write(b"[CHAT WINDOW TEXT] [Sat Aug 15 20:40:00] Zo\xeb: Good night, all.\r\n")
        dm.sees(channel, "Good night, all.")


def no_python() -> None:
    with double_click(PATH=os.environ["SYSTEMROOT"] + r"\system32") as window:
        window.stays_open("www.python.org/downloads")


def still_zipped() -> None:
    with double_click(Path(shutil.copy(START, tempfile.mkdtemp()))) as window:
        window.stays_open("Extract All")


def first_double_click() -> None:
    """With port 8000 busy, and an impatient second double-click during the install."""
    is_fresh = not (ROOT / ".venv").exists()
    with ExitStack() as stack:
        with suppress(OSError):
            stack.enter_context(socket.create_server(("127.0.0.1", 8000)))
        windows = [stack.enter_context(double_click())]
        windows[0].shows("Step 1 of 3" if is_fresh else "Starting")
        windows.append(stack.enter_context(double_click()))
        for window in windows:
            window.shows("running at", INSTALL_PATIENCE)
        assert not is_fresh or (".." in windows[0].text and "another window" in windows[1].text)
        links = opened_pages(2)
        assert all("/setup/" in link and ":8000/" not in link for link in links), links
        dm = Dm(links[-1])
        with double_click() as later:
            assert later.process.wait(PATIENCE) == 0
            assert opened_pages(3)[-1] == f"{dm.site}/"
        assert [window.process.poll() for window in windows] in ([None, 0], [0, None])


def python_off_the_path() -> None:
    # This build of Python finds its libraries through the PATH.
    path = rf"{os.environ['SYSTEMROOT']}\system32;{sys.prefix}\Library\bin"
    with double_click(options="--port 0", PATH=path, LOCALAPPDATA=str(ROOT.parent / "Local")) as window:
        window.shows("running at", INSTALL_PATIENCE)


def error_stays_open() -> None:
    with double_click(DICEFIGHT_WEB_THREADS="many") as window:
        window.shows("must be a whole number", INSTALL_PATIENCE)
        window.stays_open("The reason is above")


def check_command() -> None:
    command = ("check", "web/sample/fight.txt", "--roster", "web/sample/roster.yaml")
    assert "2 violations" in run(*command, status=1)
    with subprocess.Popen([*RUN, *command], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as cut_off:
        cut_off.stdout.close()
        assert (cut_off.stderr.read(), cut_off.wait()) == (b"", 1)


def upload_and_backup() -> None:
    with serving(RUN) as dm:
        assert dm.open("/static/site.js").headers.get_content_type() == "text/javascript"
        roster = (SAMPLE / "roster.yaml").read_text(encoding="utf-8")
        log = dm.submit("/upload", "/upload", text=b"".join(FIGHT).decode(), roster_text=roster)
        dm.sees(log, "2 violations")
        backup = run("backup", ROOT.parent)
    os.environ["DICEFIGHT_HOME"] += " restored"
    run("backup", "--restore", backup)
    with Window(ON_ANY_PORT) as window:
        dm.site = window.shows(r"http://[\d.]+:\d+(?=\s)")
        dm.sees(log, "2 violations")


def game_log() -> None:
    with serving() as dm:
        dm.sees("/upload", "Game Log Chat All")
        for number, lines in enumerate((FIGHT[:20], FIGHT[20:]), 1):
            (GAME_LOGS / f"nwclientLog{number}.txt").write_bytes(b"".join(lines))
        dm.sees("/upload", "in 2 files")
        dm.sees(dm.submit("/upload", "/game-log/check"), "Suzume Enjouji")
        play(dm, dm.submit("/upload", "/game-log/follow"))


def relay_command() -> None:
    with serving() as dm:
        channel = dm.call("channels", name="Arena")
        with Window(
            (*RUN, "relay", "nwn", "--url", channel["webhook_url"], "--secret", channel["secret"])
        ) as relay:
            relay.shows("Watching")
            play(dm, f"/channels/{channel['id']}")


def tests() -> None:
    """A folder to each core, the largest first. Those that need another program skip themselves."""
    assert subprocess.call([*RUN, "test", "--version"]) == 0
    top = ROOT / "tests"
    parts = Counter(top / file.relative_to(top).parts[0] for file in top.rglob("test_*.py"))
    with ThreadPoolExecutor(os.cpu_count()) as cores:
        passed = list(cores.map(tests_pass, (part for part, _ in parts.most_common())))
    assert passed and all(passed)


def tests_pass(part: Path) -> bool:
    done = subprocess.run(
        [*RUN, "test", "-q", part], input="", capture_output=True, text=True, errors="replace"
    )
    print(f"\n-- {part.name}\n{done.stdout}{done.stderr}")
    return done.returncode == 0


CHECKS = (
    *(no_python, still_zipped, first_double_click, python_off_the_path, error_stays_open),
    *(check_command, upload_and_backup, game_log, relay_command, tests),
)


def passes(check: Callable[[], None]) -> bool:
    print(f"\n== {check.__name__}")
    os.environ["DICEFIGHT_HOME"] = tempfile.mkdtemp(prefix="home ", dir=ROOT.parent)
    shutil.rmtree(GAME_LOGS, ignore_errors=True)
    GAME_LOGS.mkdir(parents=True)
    OPENED.unlink(missing_ok=True)
    try:
        check()
    except Exception:
        traceback.print_exc()
        return False
    return True


def main(wanted: list[str]) -> None:
    if wanted and wanted[0].startswith("tests/"):
        sys.exit(subprocess.call([*RUN, "test", *wanted]))
    checks = {check.__name__: check for check in CHECKS}
    if unknown := set(wanted) - set(checks):
        sys.exit(f"There is no check called {unknown.pop()}; there are {', '.join(checks)}.")
    if failed := [name for name in wanted or checks if not passes(checks[name])]:
        sys.exit(f"\nFailed: {', '.join(failed)}")
    print("\nAll passed.")


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")
    main(sys.argv[1:])
