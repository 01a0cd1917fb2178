"""Start Dicefight from a checkout, with nothing installed but Python.

    python run.py                 start the site (options such as --port 9000 go to `dicefight serve`)
    python run.py check LOG       any other dicefight command
    python run.py test            the tests (further arguments go to pytest)

The first run makes .venv beside this file and fills it from the lock files in requirements/.
"""

# This file keeps to syntax that Python 2.7 can parse, so that an old Python gets as far as the message.
import contextlib
import glob
import hashlib
import os
import signal
import subprocess
import sys

OLDEST_PYTHON = (3, 11)
WINDOWS = os.name == "nt"
ROOT = os.path.dirname(os.path.realpath(__file__))
ENVIRONMENT = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(ENVIRONMENT, *(("Scripts", "python.exe") if WINDOWS else ("bin", "python")))
PACKAGES = ("adjudicator", "dicefight", "ingest", "parser", "web")
# 1 is how `check` says "a violation".
FAILED = 2
INTERRUPTED = 130
SECONDS_A_DOT = 2


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        fail(
            "Dicefight needs Python {}.{} or newer, and this is {}.{}. ".format(
                *(OLDEST_PYTHON + tuple(sys.version_info[:2]))
            )
            + "Get it from https://www.python.org/downloads/, or try python3 or py in place of python."
        )
    if arguments[:1] == ["test"]:
        prepare("dev")
        os.chdir(ROOT)
        hand_over(["-m", "pytest"] + arguments[1:])
    else:
        prepare("run")
        # -P: a folder named "web" or "parser" where the user stands must not hide ours.
        hand_over(["-P", "-m", "dicefight"] + with_command(arguments))


def with_command(arguments):
    if arguments and (not arguments[0].startswith("-") or arguments[0] in ("-h", "--help", "--version")):
        return arguments
    return ["serve"] + arguments


def prepare(lock):
    """Install, unless this lock is already in. The stamp comes last, so a broken-off install is redone."""
    if not is_installed(lock):
        with one_at_a_time():
            if not is_installed(lock):
                set_up(lock)


def is_installed(lock):
    return os.path.exists(PYTHON) and read(stamp(lock)) == fingerprint(lock)


@contextlib.contextmanager
def one_at_a_time():
    """A second double-click waits for the first one's install. SQLite locks alike on every system."""
    import sqlite3

    path = ENVIRONMENT + ".lock"
    # Python's own error says why a folder cannot be written to, which SQLite's does not.
    open(path, "ab").close()
    with contextlib.closing(sqlite3.connect(path, timeout=0.5, isolation_level=None)) as turn:
        waited = False
        while True:
            try:
                turn.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    break  # This drive has no locks.
                if not waited:
                    say("Dicefight is being set up in another window. Waiting for that to finish.")
                waited = True
        yield


def set_up(lock):
    say("Setting up Dicefight in {}. This needs the internet and takes a minute or two.".format(ENVIRONMENT))
    for name in ("run", "dev"):
        if os.path.exists(stamp(name)):
            os.remove(stamp(name))
    say("Step 1 of 3: preparing Python", end="")
    if not works("import pip, sys; assert sys.version_info >= {}".format(OLDEST_PYTHON)):
        create_environment()
    say("\nStep 2 of 3: fetching and installing packages, the longest step", end="")
    install("--requirement", lock_file(lock))
    say("\nStep 3 of 3: installing Dicefight", end="")
    install("--no-build-isolation", "--editable", ROOT)
    make_path_relative()
    compile_sources()
    say("\nDicefight is set up.")
    # The dev lock holds the run lock.
    for name in {lock, "run"}:
        with open(stamp(name), "wb") as file:
            file.write(fingerprint(name))


def lock_file(lock):
    return os.path.join(ROOT, "requirements", lock + ".txt")


def stamp(lock):
    return os.path.join(ENVIRONMENT, "dicefight-" + lock + ".stamp")


def fingerprint(lock):
    """Changes with the lock or the project's metadata, and when the folder moves or Python is upgraded."""
    parts = [
        read(lock_file(lock)),
        read(os.path.join(ROOT, "pyproject.toml")),
        os.fsencode(ROOT + sys.version),
    ]
    return hashlib.sha256(b"\0".join(parts)).hexdigest().encode()


def read(path):
    if not os.path.exists(path):
        return b""
    with open(path, "rb") as file:
        return file.read()


def works(code):
    return os.path.exists(PYTHON) and subprocess.call([PYTHON, "-c", code], stderr=subprocess.DEVNULL) == 0


def succeeds(command):
    """Shows dots, and the output only if it fails: Ctrl-C would add a traceback, and stdout may be JSON."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as step:
        output = None
        while output is None:
            try:
                output = step.communicate(timeout=SECONDS_A_DOT)[0]
            except subprocess.TimeoutExpired:
                say(".", end="")
    if step.returncode:
        say("\n" + output.decode(errors="replace").strip())
    return not step.returncode


def create_environment():
    # Only ever empty a folder that is an environment already.
    clear = ["--clear"] if os.path.exists(os.path.join(ENVIRONMENT, "pyvenv.cfg")) else []
    if not succeeds([sys.executable, "-m", "venv"] + clear + [ENVIRONMENT]):
        fail(
            "Could not make an environment in {}. Check that you may write there; ".format(ENVIRONMENT)
            + "on Debian and Ubuntu, install python3-venv first."
        )


def install(*what):
    pip = [
        PYTHON,
        "-m",
        "pip",
        "install",
        "-qq",
        "--no-deps",
        "--no-input",
        "--disable-pip-version-check",
    ]
    if not succeeds(pip + list(what)):
        fail(
            "Could not install what Dicefight needs; pip's reason is above. "
            + "Check the internet connection, then start Dicefight again."
        )


def make_path_relative():
    """pip writes the folder's path in UTF-8, which Python 3.11 misreads in the locale's encoding."""
    packages = ("Lib",) if WINDOWS else ("lib", "python*")
    pattern = os.path.join(glob.escape(ENVIRONMENT), *packages + ("site-packages", "*dicefight.pth"))
    for path in glob.glob(pattern):
        with open(path, "w", encoding="ascii") as file:
            file.write(os.path.relpath(ROOT, os.path.dirname(path)) + "\n")


def compile_sources():
    """pip leaves an editable install uncompiled, and Python may be set not to cache it later."""
    succeeds([PYTHON, "-m", "compileall", "-qq"] + list(PACKAGES))


def hand_over(arguments):
    if not WINDOWS:
        os.execv(PYTHON, [PYTHON] + arguments)
    # Windows cannot replace a process. Ctrl-C reaches both, so wait while the child shuts down.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call([PYTHON] + arguments))


def say(words, end="\n"):
    sys.stderr.write(words + end)
    sys.stderr.flush()


def fail(words):
    say(words)
    sys.exit(FAILED)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        say("\nStopped. Run the same command to carry on.")
        sys.exit(INTERRUPTED)
    except OSError as error:
        fail("Could not start Dicefight: {}".format(error))
