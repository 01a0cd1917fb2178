"""Judges a log. The same inputs always give the same report."""

from collections.abc import Sequence

from adjudicator.account_names import account_names
from adjudicator.corrections import Correction
from adjudicator.editing.applying import edited
from adjudicator.grading.grader import grade
from adjudicator.reader.people.names import names_in
from adjudicator.reader.walk import Read, read_fights
from adjudicator.replay.playing import replay
from adjudicator.replay.trace import Trace
from adjudicator.report import Fight, Report
from adjudicator.reporting.coverage import coverage_of
from adjudicator.reporting.findings import findings_of
from adjudicator.reporting.open_play import OpenPlay
from adjudicator.reporting.questions import questions_of
from adjudicator.reporting.result import ending_of, next_up, undone
from adjudicator.reporting.sightings import sightings_of, with_drafts_marked
from adjudicator.reporting.steps import lines_naming, standings_at, steps_of
from adjudicator.reporting.summary import summary_of
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.loading import builtin_ruleset
from adjudicator.rulesets.model import Ruleset
from adjudicator.versions import agreed, within_reach
from parser.messages import Log, newest_first
from parser.questions import is_question

_NO_ROSTER = Roster()


def judge(
    log: Log,
    roster: Roster | None = None,
    ruleset: Ruleset | None = None,
    *,
    corrections: Sequence[Correction] = (),
    more_to_come: bool = False,
    rested_at: float | None = None,
) -> Report:
    """With `more_to_come`, what the next messages may show to be a misreading is held back.

    Nothing is held back that was played by `rested_at`, when the chat last fell quiet.
    """
    names, ruleset = names_in(roster or _NO_ROSTER, corrections), ruleset or builtin_ruleset("elements")
    played = [message for message in log.messages if not is_question(message)]
    fights = [
        _fight(read, replay(read.scoresheet, names.sheets, ruleset), more_to_come, rested_at)
        for read in edited(read_fights(played, names, ruleset.options, corrections), names, corrections)
    ]
    fights.sort(key=lambda fight: fight.first_line, reverse=newest_first(log.messages))
    report = Report(log=summary_of(log, fights), fights=fights)
    others = [judge(Log(log.format, one), roster, ruleset, corrections=corrections) for one in log.versions]
    report = agreed(report, others) if others else report
    return within_reach(report, log.witnessed) if log.witnessed else report


def _fight(read: Read, trace: Trace, more_to_come: bool, rested_at: float | None) -> Fight:
    verdict, ending = grade(trace), ending_of(trace)
    play = OpenPlay(trace, ending, rested_at) if more_to_come else None
    ending = play.ending if play else ending
    graded = [one for one in verdict.findings if not (play and play.holds_back(one))]
    findings, impacts = findings_of(trace, graded)
    questions, open_points = questions_of(trace, graded, findings)
    evidence = {line for finding in findings for line in finding.evidence}
    # A bystander is quoted only as evidence.
    transcript = [quote for quote, shown in read.quotes if shown or quote.line in evidence]
    first, steps = trace.actions[0].declared, steps_of(trace)
    start = standings_at(trace, trace.turns[0].start - 1)
    if play:
        steps[-1].state = play.standing(steps[-1].state, steps[-2].state if len(steps) > 1 else start)
    return Fight(
        key=min((first.place, *first.emotes), key=lambda place: place.index).key,
        ruleset=trace.ruleset.name,
        first_line=min(transcript[0].line, transcript[-1].line),
        last_line=max(transcript[0].line, transcript[-1].line),
        combatants=steps[-1].state,
        start=start,
        order=trace.order.order,
        next_up=next_up(trace) if ending.kind == "unfinished" else None,
        rounds=trace.turns[-1].round,
        ending=ending,
        open_from=play.first_line if play else None,
        undone=undone(trace, ending, steps[-1].state, impacts),
        findings=findings,
        unchecked=with_drafts_marked(trace, verdict.unchecked),
        coverage=coverage_of(trace, verdict),
        trace=steps,
        transcript=transcript,
        questions=questions,
        open_points=open_points,
        sightings=sightings_of(trace),
        accounts=account_names(read, trace.sheets),
        named=lines_naming(trace),
    )
