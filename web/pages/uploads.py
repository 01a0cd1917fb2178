"""Pasting or uploading logs, and the sample fight."""

from importlib.resources import files

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.rosters.loading import load_roster, load_with_warnings, merge_rosters
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.loading import builtin_ruleset
from ingest.intake import Accepted, submit_log
from parser.errors import InputError
from web.access import dm_name
from web.api.context import current_service
from web.errors import wants_json
from web.pages.forms import sent_files, typed

blueprint = Blueprint("uploads", __name__)

SAMPLE = files("web") / "sample"
MOST_LOGS = 50


@blueprint.route("/upload", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("logs/upload.html")
    try:
        then = _submit_all()
    except InputError as error:
        if wants_json():
            raise
        return render_template("logs/upload.html", error=str(error)), 400
    return {"next": then} if wants_json() else redirect(then)


@blueprint.post("/sample")
def sample() -> ResponseReturnValue:
    accepted = submit_log(
        current_service(),
        [(SAMPLE / "fight.txt").read_bytes()],
        name="Sample fight",
        by=dm_name(),
        roster=load_roster((SAMPLE / "roster.yaml").read_bytes()),
        ruleset=builtin_ruleset("elements"),
    )
    return redirect(url_for("logs.show", source_id=accepted.id, open=1))


def _submit_all() -> str:
    """Takes every log that can be taken, and gives the page to follow them on."""
    logs, roster = _sent_logs(), _sent_roster()
    ruleset = builtin_ruleset(name) if (name := typed("ruleset")) else None
    taken, refusals = [], []
    apart = bool(request.form.get("apart"))
    for name, parts in logs:
        try:
            accepted = submit_log(
                current_service(), parts, name=name, by=dm_name(), roster=roster, ruleset=ruleset, apart=apart
            )
        except InputError as error:
            refusals.append(f"{name[:60]}: {error}" if name else str(error))
            continue
        taken.append((name, accepted))
    if not taken:
        raise InputError(refusals[0])
    # Messages travel in a cookie, which holds only so many.
    for refusal in refusals[:5]:
        flash(refusal, "error")
    if len(refusals) > 5:
        flash(f"{len(refusals) - 5} more files could not be read either.", "error")
    explain_repeats(taken)
    ids = [accepted.id for _, accepted in taken]
    if len(logs) == 1:
        return url_for("logs.show", source_id=ids[0], open=1)
    return url_for("logs.index", id=ids)


def explain_repeats(taken: list[tuple[str, Accepted]]) -> None:
    repeats = [name[:60] or "This log" for name, accepted in taken if accepted.duplicate]
    otherwise = {what for _, accepted in taken for what in _judged_otherwise(accepted)}
    if repeats:
        which = repeats[0] if len(repeats) == 1 else f"Each of {len(repeats)} logs"
        flash(f"{which} was uploaded before, so this is its earlier report.", "note")
    if otherwise:
        what = " and ".join(sorted(otherwise))
        flash(f"That report goes by {what} than apply now. Use Replay to judge it afresh.", "warning")


def _judged_otherwise(accepted: Accepted) -> set[str]:
    differs = {"other rules": accepted.other_rules, "other sheets": accepted.other_roster}
    return {what for what, is_so in differs.items() if is_so}


def _sent_logs() -> list[tuple[str, list[bytes]]]:
    chosen = sent_files("log")
    if len(chosen) > MOST_LOGS:
        raise InputError(f"Send at most {MOST_LOGS} files at a time.")
    if chosen and request.form.get("one_session"):
        logs = [(", ".join(name for name, _ in chosen), [data for _, data in chosen])]
    else:
        logs = [(name, [data]) for name, data in chosen]
    if (pasted := request.form.get("text", "")).strip():
        logs.append(("", [pasted.encode("utf-8")]))
    if not logs:
        raise InputError("Choose a log file or paste a log first.")
    return logs


def _sent_roster() -> Roster | None:
    loaded = [load_with_warnings(data, name) for name, data in sent_files("roster")]
    if (pasted := request.form.get("roster_text", "")).strip():
        loaded.append(load_with_warnings(pasted, "the pasted roster"))
    if left_out := [warning for _, warnings in loaded for warning in warnings]:
        more = f" So it is with {len(left_out) - 1} more." * (len(left_out) > 1)
        flash(left_out[0] + more, "warning")
    return merge_rosters(roster for roster, _ in loaded) if loaded else None
