"""Any input gives a roster or one clear sentence, and what is written out reads back the same."""

from hypothesis import given, settings
from hypothesis import strategies as st

from adjudicator.rosters.loading import dump_roster, load_roster
from adjudicator.rulesets.loading import load_ruleset
from benchmarks.imports import PAGES
from parser.errors import InputError
from tests.adjudicator.rosters.test_forum import POST
from tests.adjudicator.rosters.test_sheets import FORMS, PAGE
from tests.adjudicator.rosters.test_spreadsheets import CHARACTERS, JUTSU, as_csv, as_xlsx
from tests.adjudicator.rosters.test_yaml import TEXT
from tests.adjudicator.rulesets.test_house_rules import HOUSE

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
SAMPLES = [text.encode() for text in (TEXT, POST, PAGE, *FORMS.values(), as_csv(CHARACTERS), as_csv(JUTSU))]
PIECES = st.sampled_from([*"[]{}:,-*&!#\"'\n\t|>?)", ": ", "null", "9" * 5000, "<<", "ū"]) | st.text(
    max_size=5
)


@st.composite
def damaged(draw, samples):
    data = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(PIECES).encode() + data[at + draw(st.integers(0, 12)) :]
    return data


def outcome(load, data):
    try:
        return load(data)
    except InputError as error:
        assert str(error).isprintable()
        assert str(error).endswith((".", "?"))
        return None


@seeded
@given(st.binary() | st.text(st.characters()) | damaged([*SAMPLES, as_xlsx(Moves=JUTSU)]))
def test_any_input_gives_a_roster_that_reads_back_or_a_refusal(data):
    if roster := outcome(load_roster, data):
        assert load_roster(dump_roster(roster)) == roster


@seeded
@given(damaged([page.read_bytes() for page in sorted(PAGES.glob("*/[0-9]*"))]))
def test_a_damaged_page_gives_a_roster_that_reads_back_or_a_refusal(data):
    if roster := outcome(load_roster, data):
        assert load_roster(dump_roster(roster)) == roster


@seeded
@given(st.binary() | damaged([HOUSE.encode()]))
def test_any_input_gives_a_ruleset_or_a_refusal(data):
    if ruleset := outcome(load_ruleset, data):
        assert set(ruleset.rules.values()) <= {"violation", "review", "note"}
