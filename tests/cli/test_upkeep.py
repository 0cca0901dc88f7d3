import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import text

from app.cli import main
from app.config import Config
from app.main import create_app
from app.store import engine, pending_imports
from tests.api import blockade
from tests.campaign_files import all_that_is_seen, bot_file, exported, imported, seated
from tests.servers import CONCEDE, ROOT, eventually


@pytest.fixture
def concede(capsys, monkeypatch):
    """The command line, in this process. Returns what it printed, and its last words if it failed."""

    def concede(database_url, *arguments):
        monkeypatch.setattr("sys.argv", ["concede", *map(str, arguments), "--database-url", database_url])
        with pytest.raises(SystemExit) as ended:
            main()
        assert "\n" not in str(ended.value.code)
        return capsys.readouterr().out, ended.value.code or None

    return concede


def serving(database_url):
    return TestClient(create_app(Config(database_url=database_url, rate_limits=False)))


def tamper(database_url, statement):
    database = engine.connect(engine.parse_url(database_url))
    with database.begin() as connection:
        connection.execute(text(statement))
    database.dispose()


def test_a_backup_made_during_play_is_restored(client_on_both, database_url, concede, tmp_path):
    game, enough, answered = blockade(client_on_both), Event(), []

    def chatter():
        while not enough.is_set():
            answered.append(game.do("chat.say", text="Still playing")["seq"])

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(chatter)
        before = eventually(lambda: answered[-1:])[0]
        printed, failure = concede(database_url, "backup", tmp_path / "backup")
        enough.set()
        playing.result()

    assert (printed, failure) == (f"Backed up 1 campaign to {tmp_path}/backup\n", None)
    assert not list(tmp_path.glob("backup?*"))
    assert concede(f"sqlite:///{tmp_path}/backup", "check")[1] is None
    with serving(f"sqlite:///{tmp_path}/backup") as restored:
        again = seated(restored, game.id, game.tokens)
        view = again.view("El")
        assert view["seq"] >= before and view == game.view("El", at=view["seq"])
        again.do("turn.pass", by="Donna", character="Donna")


def test_a_copy_to_postgres_keeps_every_link_and_key(postgres, concede, tmp_path):
    source, target = f"sqlite:///{tmp_path}/concede.db", postgres.new_database()
    with serving(source) as client:
        games = [imported(client, bot_file(ruleset, 1, 120)) for ruleset in ("pilgrims", "fate")]
        replies = [game.do("chat.say", text="Moving house", key="once") for game in games]
        seen = [all_that_is_seen(game) for game in games]

    assert concede(source, "copy", "--to", target)[1] is None

    assert "holds campaigns already" in concede(source, "copy", "--to", target)[1]
    assert concede(target, "check")[1] is None
    with serving(target) as client:
        moved = [seated(client, game.id, game.tokens) for game in games]
        assert [game.do("chat.say", text="Moving house", key="once") for game in moved] == replies
        assert [all_that_is_seen(game) for game in moved] == seen
        assert client.get(f"/join/{games[0].invite}").status_code == 200


def test_check_names_each_kind_of_wrong_row_and_mends_it(client_on_both, database_url, concede):
    game = imported(client_on_both, bot_file("pilgrims", 1, 120))
    seen = all_that_is_seen(game)
    assert concede(database_url, "check")[1] is None
    tamper(database_url, "UPDATE line SET gm_text = 'Wrong' WHERE seq = 3")
    tamper(database_url, "DELETE FROM transfer")
    tamper(database_url, f"INSERT INTO character VALUES ('{game.id}', 'ghost', 'Ghost', '{{}}')")
    tamper(database_url, "UPDATE snapshot SET state = replace(state, 'The Road', 'The Ditch')")

    printed, failure = concede(database_url, "check")

    assert failure == "1 of 1 campaign failed the check."
    assert set(re.findall("`(\\w+)` differs", printed)) == {"line", "transfer", "character", "snapshot"}
    assert concede(database_url, "check", "--mend")[1] is None
    assert concede(database_url, "check")[1] is None
    assert all_that_is_seen(game) == seen


@pytest.mark.parametrize(
    "damage", ["DELETE FROM event", "DELETE FROM command", "UPDATE event SET data = '{'"]
)
def test_check_finds_a_damaged_log(concede, tmp_path, damage):
    url = f"sqlite:///{tmp_path}/concede.db"
    with serving(url) as client:
        blockade(client)
    tamper(url, f"{damage} WHERE seq = 3")

    printed, failure = concede(url, "check", "--mend")

    assert failure and "the log cannot be read past" in printed


def test_recover_gives_the_gm_a_new_link_while_a_server_runs(server, http):
    game = blockade(http)

    command = [*CONCEDE, "recover", game.id, "--url", server.url, "--database-url", server.database_url]
    link = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout.strip()

    assert game.send("chat.say", text="With the lost link").status_code == 401
    assert "Take GM's seat" in http.get(link).text.replace("&#39;", "'")
    game.tokens["GM"] = link.rpartition("/")[2]
    game.do("conflict.end")


def test_recover_takes_a_name_unless_two_campaigns_share_it(client_on_both, database_url, concede):
    first = blockade(client_on_both, start=False)
    assert "/seat/" in concede(database_url, "recover", "the road to shallowford")[0]
    second = blockade(client_on_both, start=False)

    refusal = concede(database_url, "recover", "The Road to Shallowford")[1]
    assert first.id in refusal and f"{second.id} ({second.view()['seq']} events, the last on 20" in refusal
    assert "No campaign" in concede(database_url, "recover", "Another road")[1]


def test_import_prints_a_link_for_each_seat(client, client_on_both, database_url, concede, tmp_path):
    game = blockade(client)
    (tmp_path / "road.json").write_bytes(exported(game))

    printed, _ = concede(database_url, "import", tmp_path / "road.json")

    tokens = dict(re.findall(r"  (\w+) \(\w+\): http://localhost:8000/seat/(\w+)", printed))
    copy = seated(client_on_both, re.search(r" as (\w+)\.", printed)[1], tokens)
    assert all_that_is_seen(copy) == all_that_is_seen(game)


def test_an_import_that_was_killed_is_cleared_away_by_a_later_one(client_on_both, database_url):
    tamper(
        database_url,
        "INSERT INTO campaign VALUES ('lost', 'fate', 'Lost', 'arriving 1700000000 lost', false)",
    )
    database = client_on_both.app.state.library.database.engine
    with database.connect() as connection:
        assert (pending_imports.abandoned(connection), pending_imports.finished(connection)) == (["lost"], {})

    imported(client_on_both, bot_file("fate", 1, 1))

    with database.connect() as connection:
        assert pending_imports.abandoned(connection) == []


def test_every_command_refuses_a_newer_database_untouched(concede, tmp_path):
    url, file = f"sqlite:///{tmp_path}/concede.db", tmp_path / "road.json"
    with serving(url) as client:
        file.write_bytes(exported(blockade(client, start=False)))
    tamper(url, "UPDATE alembic_version SET version_num = '9999'")
    before = (tmp_path / "concede.db").read_bytes()

    for arguments in (
        ["backup", tmp_path / "backup"],
        ["check", "--mend"],
        ["copy", "--to", f"sqlite:///{tmp_path}/copy"],
        ["import", file],
        ["recover", "The Road to Shallowford"],
    ):
        assert "newer Concede" in concede(url, *arguments)[1]

    assert (tmp_path / "concede.db").read_bytes() == before
    assert not (tmp_path / "backup").exists() and not (tmp_path / "copy").exists()


def test_mistakes_end_in_one_clear_line(concede, tmp_path):
    url, notes = f"sqlite:///{tmp_path}/concede.db", tmp_path / "notes.txt"
    notes.write_text("Not a database, and not a campaign. " * 40)

    assert "There is no database at" in concede(url, "backup", tmp_path / "backup")[1]
    assert "not a database" in concede(f"sqlite:///{notes}", "check")[1]
    assert "There is no file" in concede(url, "import", tmp_path / "missing.json")[1]
    assert not (tmp_path / "concede.db").exists()
    assert "not a Concede campaign file" in concede(url, "import", notes)[1]
    assert "is there already" in concede(url, "backup", notes)[1]
    assert "There is no folder" in concede(url, "backup", tmp_path / "missing" / "backup")[1]
    assert "not a database URL" in concede(url, "copy", "--to", "elsewhere")[1]
