"""Scenes, and preparing them."""

from app.rules.core import planning, scenes
from app.rules.state import State
from app.views.line import Line, public, secret, tells
from app.views.words import listed, saying


@tells(planning.ScenePrepared)
def _prepared(event: planning.ScenePrepared, before: State, after: State) -> Line:
    plan = event.plan
    parts = {
        "Zones": [zone.name for zone in plan.zones],
        "Aspects": [aspect.name for aspect in plan.aspects],
        "Countdowns": [
            f"{one.name} (“{one.outcome}”)" if one.outcome else one.name for one in plan.countdowns
        ],
    }
    lists = [f"{title}: {listed(names)}." for title, names in parts.items() if names]
    done = "Changed the prepared scene" if plan.id in before.play.plans else "Prepared the scene"
    return secret(" ".join([saying(f"{done} {plan.scene.name}", plan.scene.description), *lists]), "aside")


@tells(planning.PlanDropped)
def _dropped(event: planning.PlanDropped, before: State, after: State) -> Line:
    return secret(f"{before.play.plans[event.plan].scene.name} leaves the prepared scenes.", "silent")


@tells(planning.PlanMoved)
def _moved(event: planning.PlanMoved, before: State, after: State) -> Line:
    name = after.play.plans[event.plan].scene.name
    return secret(f"{name} is now number {event.place + 1} of the prepared scenes.", "silent")


@tells(scenes.SceneBegan)
def _began(event: scenes.SceneBegan, before: State, after: State) -> Line:
    return public(f"Scene: {event.scene.name}.", "heading")


@tells(scenes.SceneChanged)
def _changed(event: scenes.SceneChanged, before: State, after: State) -> Line:
    renamed = f"The scene is now {event.name}." if event.name else ""
    if event.description and event.description.strip():
        return public(f"{renamed} {event.description}" if renamed else event.description)
    if renamed:
        return public(renamed, "aside")
    return public("The scene changes.", "silent")


@tells(scenes.SceneClosed)
def _closed(event: scenes.SceneClosed, before: State, after: State) -> Line:
    scene = before.play.scene
    return public(f"The scene ends: {scene.name}." if scene else "The scene ends.", "aside")
