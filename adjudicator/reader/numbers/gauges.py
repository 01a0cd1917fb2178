"""A rough count of HP and CP, kept only to tell which of them a bare number is."""

from adjudicator.reader.drafts import Draft
from adjudicator.reader.scene import Scene
from adjudicator.scoresheet import Gauge


def gauge_of(scene: Scene, who: str, gauge: Gauge) -> tuple[int, int] | None:
    """The least and the most that it is thought to be."""
    if now := scene.gauges.get((who, gauge)):
        return now
    full = full_of(scene, who, gauge)
    return None if full is None else (full, full)


def full_of(scene: Scene, who: str, gauge: Gauge) -> int | None:
    sheet = scene.sheets.characters.get(who)
    return (sheet.hp if gauge == "hp" else sheet.cp) if sheet else None


def shift(scene: Scene, who: str, gauge: Gauge, down: int, up: int) -> None:
    if now := gauge_of(scene, who, gauge):
        scene.gauges[who, gauge] = (now[0] + down, now[1] + up)


def spend(scene: Scene, draft: Draft) -> None:
    if draft.use is None or draft.use.ability:
        return
    paid, listed = draft.use.named.cost, scene.sheets.costs.get(draft.use.name)
    sheet = scene.sheets.characters.get(draft.actor)
    discount = -sum([one.cp for one in sheet.abilities]) if sheet else scene.options.max_cp_discount
    most = paid or listed or 12
    shift(scene, draft.actor, "cp", -most, -(paid or max((listed or 1) - discount, 1)))


def distance(scene: Scene, who: str, gauge: Gauge, value: int) -> int | None:
    now = gauge_of(scene, who, gauge)
    return None if now is None else max(now[0] - value, value - max(now[1], 0), 0)
