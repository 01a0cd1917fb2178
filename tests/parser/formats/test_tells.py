import pytest

from parser.reading import read_log
from tests.scripts import nwn_line

AROUND = ["Aoi: *bows*", "Bunta: *bows back*", "Aoi: ready?", "Bunta: ready"]
LAYOUTS = {
    "plain": lambda number, line: line,
    "timed": lambda number, line: f"[20:0{number}] {line}",
    "client": lambda number, line: nwn_line(number * 20, line),
}


def read_with(line, layout):
    lines = [LAYOUTS[layout](*one) for one in enumerate([*AROUND[:2], line, *AROUND[2:]])]
    lines.insert(3, "and a second secret line")
    return read_log("\n".join(lines)).messages


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("line", "sender"),
    [
        ("Bunta tells you: a secret", "Bunta"),
        ("DM Hoshi tells you, 'a secret'", "DM Hoshi"),
        ("Bunta whispers to you: a secret", "Bunta"),
        ("You tell Bunta: a secret", None),
        ("Aoi: [Tell to Bunta] a secret", "Aoi"),
        ("Aoi [Tell to Bunta]: a secret", "Aoi"),
        ("[Tell to Bunta] a secret", None),
        ("[Tell to Bunta] Aoi: a secret", "Aoi"),
        ("Tell from Bunta: a secret", "Bunta"),
        ("Aoi: (Tell) a secret", "Aoi"),
        ("Aoi (tell): a secret", "Aoi"),
        ("(Tell) Aoi: a secret", "Aoi"),
        ('Aoi: /tp "Bunta" a secret', "Aoi"),
        ('/tp "Bunta" a secret', None),
    ],
)
def test_a_tell_loses_its_words_however_it_is_spelt(layout, line, sender):
    messages = read_with(line, layout)
    assert [(one.speaker, one.text) for one in messages if one.channel == "tell"] == [(sender, "")]
    assert len(messages) == 5 and "secret" not in repr(messages)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "line",
    [
        "Aoi: *her face tells you: run*",
        "Aoi: my gut tells you: nothing",
        "Aoi: (tell me when you are back)",
        "Aoi: you tell him: I will not",
        "Aoi: *strikes* [Telltale Heart]",
        "Aoi: //the 5/turn tick",
    ],
)
def test_talk_of_telling_is_no_tell(layout, line):
    assert read_with(line, layout)[2].text.startswith(line.removeprefix("Aoi: "))


def test_a_tell_among_angled_names_is_no_part_of_the_line_above():
    log = read_log('<Aoi> hi\n<Bunta> hi\nBunta tells you: a secret\n<Aoi> /tp "Bunta" a secret\n<Aoi> go')
    assert [one.text for one in log.messages] == ["hi", "hi", "", "", "go"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("line", "channel"),
    [
        ("Aoi: (Whisper) hush", "whisper"),
        ("Aoi (whisper): hush", "whisper"),
        ("(Whisper) Aoi: hush", "whisper"),
        ("[Whisper] Aoi: hush", "whisper"),
        ("Aoi: [Whisper to Bunta] hush", "whisper"),
        ("Aoi: /w hush", "whisper"),
        ("Aoi whispers: hush", "whisper"),
        ("Aoi whispers to Bunta: hush", "whisper"),
        ("Aoi: /dm hush", "dm"),
        ("Aoi: hush (whisper) now", "talk"),
        ("Aoi: *a whisper: hush*", "talk"),
    ],
)
def test_a_whisper_is_one_however_it_is_marked(layout, line, channel):
    [said] = [one for one in read_with(line, layout) if "hush" in one.text]
    assert (said.speaker, said.channel) == ("Aoi", channel)
