"""The dependencies that are declared, locked and imported agree, and the docs' examples load."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from adjudicator.rosters import fields
from adjudicator.rosters.loading import load_roster
from adjudicator.rosters.vocabulary import TRAITS
from adjudicator.rulesets.loading import load_ruleset
from adjudicator.rulesets.readings import READINGS

ROOT = Path(__file__).parents[2]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = SETTINGS["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
REQUIRED, EXTRAS = SETTINGS["project"]["dependencies"], SETTINGS["project"]["optional-dependencies"]
GROUPS = SETTINGS["dependency-groups"]
# Imported for us by openpyxl, SQLAlchemy and Celery.
INDIRECT = {"defusedxml", "psycopg", "redis"}


def imported():
    modules = set()
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    providers = packages_distributions()
    outside = modules - set(PACKAGES) - sys.stdlib_module_names
    return {canonicalize_name(providers.get(module, [module])[0]) for module in outside}


def locked(name):
    lines = (ROOT / "requirements" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return {line for line in lines if not line.startswith("#")}


def test_what_is_declared_is_what_is_imported():
    declared = [*REQUIRED, *EXTRAS["discord"], *EXTRAS["scale"]]
    assert {canonicalize_name(Requirement(line).name) for line in declared} == imported() | INDIRECT


@pytest.mark.parametrize(
    ("lock", "wanted"),
    [("run", REQUIRED + EXTRAS["discord"] + GROUPS["launcher"]), ("dev", EXTRAS["scale"] + GROUPS["dev"])],
    ids=["run", "dev"],
)
def test_the_lock_satisfies_pyproject(lock, wanted):
    versions = dict(re.fullmatch(r"([\w-]+)==(\S+)(?: ; .*)?", line).groups() for line in locked(lock))
    for requirement in map(Requirement, wanted):
        assert versions[canonicalize_name(requirement.name)] in requirement.specifier


def test_the_tests_run_on_the_versions_that_users_get():
    assert {line.split()[0] for line in locked("run")} <= {line.split()[0] for line in locked("dev")}


def page(name):
    text = (ROOT / "docs" / name).read_text(encoding="utf-8")
    return text, re.findall(r"(?s)```\w+\n(.+?)```", text)


def test_the_roster_page_has_working_examples_and_every_field():
    text, examples = page("rosters.md")
    as_yaml, as_csv, as_post = map(load_roster, examples)
    assert as_yaml.characters[0].level == as_csv.characters[0].level == 20
    assert len(as_csv.characters[0].abilities) == 2
    assert as_post.jutsu[0].pierce == 2
    names = {*fields.CHARACTER.readers, *fields.ABILITY.readers, *fields.JUTSU.readers, *TRAITS.values()}
    assert names <= set(re.findall(r"`([\w-]+)", text))


def test_the_house_rules_page_has_a_working_example_and_every_reading():
    text, [example] = page("house-rules.md")
    assert load_ruleset(example).options.ability_cap == 7
    assert all(f"| `{reading.option}` |" in text for reading in READINGS)
