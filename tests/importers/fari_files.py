"""Files built as Fari saves them."""

import json


def block(kind, label, value="", **meta):
    return {"type": kind, "label": label, "value": value, "meta": meta}


def text(label, value="", **meta):
    return block("Text", label, value, **meta)


def skill(label, value):
    return block("Skill", label, value, commands=["4dF"])


def boxes(label, *checked):
    return block("SlotTracker", label, [{"label": str(n), "checked": on} for n, on in enumerate(checked, 1)])


def section(label, *blocks):
    return {"label": label, "blocks": list(blocks)}


def sheet(*sections, name="Maren", shape=6):
    left, right = list(sections[:4]), list(sections[4:])
    if shape == 3:
        page = {"sections": [{**s, "position": "Left" if s in left else "Right"} for s in right + left]}
    elif shape == 4:
        page = {"sections": {"left": left, "right": right}}
    else:
        page = {"rows": [{"columns": [{"sections": left}, {"sections": right}]}]}
    return {"name": name, "pages": [{"label": "Character", **page}]}


def maren(say=lambda label: label):
    """A filled-in Fate Core sheet, with each label as `say` has it."""
    return [
        section(
            say("Aspects"),
            text(say("High Concept"), "<p>Last of the <b>river</b>&nbsp;pilots</p>"),
            text(say("Trouble"), "Debts; debts &amp; more debts<br>"),
            text(say("Relationship"), "<p><br></p>"),
        ),
        section(
            say("Stunts &amp; Extras"),
            text(f"{say('Stunt')} #1", "<b>Reads the current:</b> +2 on the water"),
            text("Old salt", "<div>Never seasick.</div><div>Ever.</div>"),
            text(f"{say('Stunt')} #3"),
        ),
        section("Other", text("Notes", "Born on a barge")),
        section(
            say("Points"), block("PointCounter", say("Fate Points"), "1", isMainPointCounter=True, max="2")
        ),
        section(say("Stress"), boxes(say("Physical"), False, False, True), boxes(say("Mental"), True, False)),
        section(
            say("Consequences"),
            text(say("Mild"), checked=False),
            text(say("Moderate"), "Cracked ribs", checked=True),
            text(say("Severe"), checked=False),
        ),
        section(
            say("Skills"),
            skill("DRIVE", "+4"),
            skill("Physique", "1"),
            skill("Lore", ""),
            skill("Will", "−1"),
        ),
        section("Credits", block("Link", "The publisher", "https://example.com/")),
    ]


def saved(document):
    return json.dumps(document).encode()
