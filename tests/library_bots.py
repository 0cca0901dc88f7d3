"""What the bots' GM may try in the library."""


def meddling(view, chance, words):
    pick, fate = chance.choice, view["ruleset"] == "fate"
    sheet = {"aspects": [words()], "skills": {"Fight": 2}} if fate else {"stamina": 5}
    options = [("template.add", {"name": words(), "sheet": sheet, "offered": chance.random() < 0.5})]
    if not view["templates"]:
        return options
    one = {"template": pick(view["templates"])["id"]}
    options.append(pick([("template.update", one | {"name": words()}), ("template.remove", one)]))
    if len(view["characters"]) < 9:
        grouping = {"grouping": pick(["mob", "apart", "mooks"])} if fate else {}
        options.append(("template.use", one | grouping | {"count": chance.randint(1, 2)}))
    return options
