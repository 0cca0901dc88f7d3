from tests.api import Campaign, blockade
from tests.archive import follow, read

SAID = [
    "Élodie reaches the CAFÉ",
    "Die Straße ist gesperrt",
    "ΟΔΥΣΣΕΎΣ φεύγει",
    "Ёлка у МОСТА",
    "橋の上で戦いが始まる",
    "שָׁלוֹם לכולם",
    "100% sure",
    "snake_case",
    "back\\slash/forward",
    "İstanbul 🎲",
    "Her ŒUVRE is Ærøskøbing’s, said Þór of Łódź",
    "the old\nbridge is half–burnt",
    "the bridge is ‘old’ and rick\u00adety",
]
FINDS = {
    "cafe elodie": [0],
    "cafe\u0301": [0],
    "cafe strasse": [],
    "STRASSE": [1],
    "οδυσσευς": [2],
    "елка мост": [3],
    "戦い": [4],
    "שלום": [5],
    "%": [6],
    "％": [6],
    "1%e": [],
    "_": [7],
    "s_r": [],
    "\\": [8],
    "h/f": [8],
    "istanbul 🎲": [9],
    "' OR 1=1 --": [],
    " ": [],
    "oeuvre aeroskobing's thor lodz": [10],
    "œuvre": [10],
    "euvre": [10],
    '"her o"': [10],
    "old bridge": [11, 12],
    '"old bridge"': [11],
    "“Old  Bridge” burnt": [11],
    "„old bridge“": [11],
    "« old bridge »": [11],
    "‘old bridge’": [11],
    '"old bridge': [11, 12],
    "「戦い」": [4],
    "half-burnt": [11],
    "rickety": [12],
    '""': [],
    '"oe ae th d h t n \'-"': [],
}


def search(table, q, by="GM", **query):
    return [
        event["text"] for event in table.get("/search", by, q=q, **query).raise_for_status().json()["events"]
    ]


def test_both_databases_find_all_the_words_in_any_script_and_take_wildcards_as_text(client_on_both):
    table = Campaign(client_on_both, name="X")
    for text in SAID:
        table.do("chat.say", text=text)

    assert {q: search(table, q) for q in FINDS} == {q: [f"GM: {SAID[at]}" for at in FINDS[q]] for q in FINDS}
    assert {table.get("/search", q=q).status_code for q in ("a\x00", "a" * 501, str(list(range(21))))} == {
        422
    }


def test_search_pages_through_what_the_seat_may_see_and_leaves_out_the_undone(client_on_both):
    table = blockade(client_on_both)
    first = table.do("chat.say", text="A wolf howls")["seq"]
    table.do("character.create", name="Wolf", stamina=5, visibility="hidden")
    table.do("character.create", name="Wolf cub", stamina=2)
    table.do("undo")
    table.do("chat.say", text="The wolf again")

    assert search(table, "wolf", "El", limit=1) == ["GM: A wolf howls"]
    assert search(table, "wolf", "El", limit=1, after=first) == ["GM: The wolf again"]
    assert search(table, "wolf", "El", after=2**31 - 1) == search(table, "cub") == []
    assert "Wolf enters the story." in search(table, "wolf")


def test_the_page_marks_matches_as_typed_and_links_each_to_the_replay(client):
    table = blockade(client)
    seq = table.do("chat.say", "El", text="<b>Große</b> Straße")["seq"]
    page = read(table, "/search", "El", q="grosse <b>")

    assert page.texts("mark") == ["<b>Große"]
    assert [link.attributes["href"] for link in page.all(".index a")] == [
        f"/c/{table.id}/archive/replay/{seq}"
    ]
    assert "Große" in follow(table, read(table, "/search", q="grosse"), "Blank these words").text()


def test_older_matches_are_on_the_next_page(client):
    table = Campaign(client)
    for number in range(42):
        table.do("chat.say", text=f"echo {number}")

    assert follow(table, read(table, "/search", q="echo"), "Older").texts(".words") == [
        "GM: echo 1",
        "GM: echo 0",
    ]


def test_a_match_is_marked_in_its_own_spelling(client):
    table = Campaign(client)
    table.do("chat.say", text="A fine chef-d’œuvre, that")

    assert read(table, "/search", q='"fine chef-d\'oeuvre"').texts("mark") == ["fine chef-d’œuvre"]


def test_right_to_left_words_are_set_apart_with_their_marks(client):
    table = Campaign(client)
    table.do("character.create", name="דנה כהן", stamina=7)
    table.do("chat.say", text="דנה, 3 צעדים!")

    page = read(table, "/search", q="דנה")

    assert page.texts(".index bdi") == ["דנה, 3 צעדים!", "דנה כהן"]
    assert page.texts(".index bdi mark") == ["דנה", "דנה"]
