from adjudicator.report import Mark
from dicefight.terminal.output import inert
from dicefight.terminal.report import excerpt
from dicefight.terminal.wording import line_list


def test_a_long_emote_keeps_both_ends_and_the_marked_words():
    emote = f"She leaps {'and spins ' * 60}adding +12 {'and lands ' * 60}[Ember Lance]"
    start = emote.index("+12")
    shown = excerpt(emote, [Mark(1, start, start + 3)])
    assert shown.plain.startswith("She leaps") and shown.plain.endswith("[Ember Lance]")
    assert shown.plain.count("[...]") == 2 and len(shown) < 450
    assert [shown.plain[span.start : span.end] for span in shown.spans if "underline" in span.style] == [
        "+12"
    ]


def test_a_short_emote_is_shown_whole():
    assert (
        excerpt("*lunges* [Ember Lance]", [Mark(1, 10, 21), Mark(1, 9, 15)]).plain == "*lunges* [Ember Lance]"
    )


def test_text_cannot_start_a_line_or_move_the_cursor():
    assert inert("a\nVIOLATION\x1b[2J\x9b") == "a VIOLATION\ufffd[2J\ufffd"


def test_lines_are_listed_as_runs():
    assert line_list([7]) == "line 7"
    assert line_list([5, 3, 4, 9]) == "lines 3-5, 9"
    assert line_list(range(0, 40, 2)).endswith("20, 22 and 8 more")
