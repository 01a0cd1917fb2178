"""Check that a built wheel, and an install from git, each give a working site outside the checkout."""

import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import requests

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("adjudicator", "dicefight", "ingest", "parser", "web")
PATIENCE = 120


def run(*command: str | Path, cwd: Path) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"Expected {what}.")


def install(source: str, folder: Path) -> Path:
    """Gets only what pyproject.toml asks for, so an import that it fails to list is found here."""
    run(sys.executable, "-m", "venv", "env", cwd=folder)
    locked = ("--constraint", ROOT / "requirements" / "run.txt")
    run(folder / "env/bin/pip", "install", "-qq", "--no-compile", *locked, source, cwd=folder)
    return folder / "env/bin/dicefight"


def check_files(folder: Path) -> None:
    [installed] = folder.glob("env/lib/python*/site-packages")
    tracked = run("git", "ls-files", *PACKAGES, cwd=ROOT).splitlines()
    lost = [name for name in tracked if not (installed / name).exists()]
    expect(tracked and not lost, f"every tracked file to be installed, but these are not: {lost}")


@contextmanager
def serving(dicefight: Path, folder: Path) -> Iterator[str]:
    """Gives the link that creates the first account."""
    with subprocess.Popen(
        [dicefight, "serve", "--port=0"], cwd=folder, stdout=subprocess.PIPE, text=True
    ) as server:
        watchdog = threading.Timer(PATIENCE, server.kill)
        watchdog.start()
        try:
            link = next((line.strip() for line in server.stdout or () if "/setup/" in line), "")
            expect(link, "dicefight serve to print a set-up link")
            yield link
        finally:
            server.terminate()
            server.wait()
            watchdog.cancel()


def submit(browser: requests.Session, page: str, action: str, **fields: str) -> requests.Response:
    [token, *_] = re.findall(r'name="csrf_token"[^>]* value="([^"]+)"', browser.get(page).text)
    answer = browser.post(action, data={"csrf_token": token, **fields})
    answer.raise_for_status()
    return answer


def check_site(dicefight: Path, folder: Path) -> None:
    """A DM's first minutes: migrations, templates, the sample, a ruleset and the worker all take part."""
    with serving(dicefight, folder) as link, requests.Session() as browser:
        browser.trust_env = False
        site = link.partition("/setup/")[0]
        submit(browser, link, link, name="Sora", password="a long enough password")
        log_id = submit(browser, f"{site}/upload", f"{site}/sample").history[0].headers["Location"]
        log_id = log_id.partition("?")[0].rpartition("/")[2]
        token = {"Authorization": f"Bearer {run(dicefight, 'token', 'create', 'ci', cwd=folder).strip()}"}
        while (log := browser.get(f"{site}/api/v1/logs/{log_id}", headers=token).json())["status"] != "done":
            expect(log["status"] != "failed", f"the sample to be judged, not {log}")
            time.sleep(0.1)
        findings = [finding for fight in log["report"]["fights"] for finding in fight["findings"]]
        expect(findings, "findings in the sample fight")
        browser.cookies.clear()
        page = browser.get(log["urls"][0]).text
        expect(findings[0]["rule"] in page, "the players' page to show the sample's findings")
        assets = re.findall(r'"(/static/[^"#]+)', page)
        expect(assets and all(browser.get(site + asset).ok for asset in assets), "the page's styles to load")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pip_wheel = (sys.executable, "-m", "pip", "wheel", "-qq", "--no-deps", "--no-build-isolation")
        run(*pip_wheel, ROOT, cwd=Path(scratch))
        [wheel] = Path(scratch).glob("*.whl")
        for name, source in {"wheel": str(wheel), "git": f"git+{ROOT.as_uri()}"}.items():
            folder = Path(scratch, name)
            folder.mkdir()
            os.environ["DICEFIGHT_HOME"] = str(folder / "home")
            dicefight = install(source, folder)
            check_files(folder)
            run(dicefight, "--help", cwd=folder)
            run(dicefight, "rules", "--ruleset=narutoverse", cwd=folder)
            check_site(dicefight, folder)
            print(f"The {name} install served the sample fight.")


if __name__ == "__main__":
    main()
