"""The launcher's decisions. Its real install is what .ci/run starts with."""

import importlib.util
import shutil
import sys
import sysconfig
import threading
from pathlib import Path

import pytest

from tests.waiting import wait_for

ROOT = Path(__file__).parents[2]


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    """A copy in an empty folder, with pip and the final hand-over recorded rather than run."""
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    shutil.copytree(ROOT / "requirements", tmp_path / "requirements")
    spec = importlib.util.spec_from_file_location("launcher", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    Path(module.PYTHON).parent.mkdir(parents=True)
    Path(module.PYTHON).touch()
    module.locks, module.commands = [], []
    module.works = lambda code: True
    module.install = lambda how, *what: how == "--requirement" and module.locks.append(Path(what[0]).stem)
    module.compile_sources = lambda: None
    module.hand_over = module.commands.append
    monkeypatch.chdir(tmp_path)
    return module


@pytest.mark.parametrize(
    ("typed", "run"),
    [
        ("", "-P -m dicefight serve"),
        ("--port 9000", "-P -m dicefight serve --port 9000"),
        ("--help", "-P -m dicefight --help"),
        ("check - --json", "-P -m dicefight check - --json"),
        ("test -x", "-m pytest -x"),
    ],
)
def test_arguments_pass_through(launcher, typed, run):
    launcher.main(typed.split())
    assert launcher.commands == [run.split()]


def test_it_installs_once_and_again_when_the_lock_changes(launcher, capsys):
    for arguments in ([], [], ["test"], ["test"], []):
        launcher.main(arguments)
    assert launcher.locks == ["run", "dev"]
    with Path("requirements/run.txt").open("a", encoding="utf-8") as lock:
        lock.write("six==1.17.0\n")
    launcher.main([])
    assert launcher.locks == ["run", "dev", "run"]
    assert capsys.readouterr().out == ""


def test_an_install_that_was_broken_off_is_done_again(launcher):
    def interrupted(*what):
        raise KeyboardInterrupt

    launcher.main([])
    working, launcher.install = launcher.install, interrupted
    with pytest.raises(KeyboardInterrupt):
        launcher.main(["test"])
    launcher.install = working
    launcher.main([])
    assert launcher.locks == ["run", "run"]


def test_a_second_start_waits_for_the_install_and_does_not_repeat_it(launcher):
    said = []
    launcher.say = lambda words, end="": said.append(words)
    second = threading.Thread(target=launcher.main, args=([],))
    with launcher.one_at_a_time():
        second.start()
        assert "another window" in wait_for(lambda: said)[0]
        launcher.set_up("run")
    second.join()
    assert (launcher.locks, len(launcher.commands)) == (["run"], 1)


def test_the_checkout_is_found_by_a_path_that_every_locale_reads_alike(launcher, tmp_path):
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": launcher.ENVIRONMENT}))
    packages.mkdir(parents=True)
    (packages / "_dicefight.pth").write_text("C:/Users/Zoë/dicefight", encoding="utf-8")
    launcher.main([])
    [line] = (packages / "_dicefight.pth").read_text(encoding="ascii").splitlines()
    assert (packages / line).samefile(tmp_path)


def test_a_slow_step_shows_dots_and_its_output_only_if_it_fails(launcher, capsys):
    launcher.SECONDS_A_DOT = 0.02
    slow = "import sys, time; print('why'); time.sleep(0.2); sys.exit({})"
    assert launcher.succeeds([sys.executable, "-c", slow.format(0)])
    assert set(capsys.readouterr().err) == {"."}
    assert not launcher.succeeds([sys.executable, "-c", slow.format(1)])
    assert capsys.readouterr().err.endswith(".\nwhy\n")


def test_an_old_python_is_told_so(launcher, monkeypatch, capsys):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="2"):
        patch.setattr(sys, "version_info", (3, 9, 1))
        launcher.main([])
    assert "needs Python 3.11 or newer, and this is 3.9" in capsys.readouterr().err
    assert launcher.locks == []
