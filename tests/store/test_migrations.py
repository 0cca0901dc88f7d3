import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import create_engine, inspect
from sqlmodel import SQLModel
from typer.testing import CliRunner

from app.cli import cli
from app.store import engine, migrations, rows
from app.store.errors import CannotOpen
from tests.apps import serving
from tests.campaign_files import all_that_is_seen, seated
from tests.freezing import FROZEN, lost_from_views, read, thaw


@pytest.fixture
def migrated(database_url):
    database = engine.connect(engine.parse_url(database_url))
    migrations.migrate(database)
    yield database
    database.dispose()


def test_the_migrations_match_the_models(migrated):
    with migrated.connect() as connection:
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})

        assert compare_metadata(context, SQLModel.metadata) == []
    for table in SQLModel.metadata.sorted_tables:  # which that comparison leaves out
        key = inspect(migrated).get_pk_constraint(table.name)["constrained_columns"]
        assert key == [column.name for column in table.primary_key]


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2"])
def test_a_postgres_url_works_as_people_have_it(scheme):
    assert engine.parse_url(f"{scheme}://gm@db/concede").drivername == "postgresql+psycopg"


@pytest.mark.parametrize("address", ["concede.db", "mysql://db/concede", "sqlite://", "sqlite:///:memory:"])
def test_a_url_that_cannot_keep_games_is_refused_with_the_forms_that_can(address):
    with pytest.raises(CannotOpen, match=r"sqlite:///file\.db"):
        engine.parse_url(address)


def revision_of(connection):
    return MigrationContext.configure(connection).get_current_revision()


@pytest.fixture(params=sorted(FROZEN.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def released(release, database_url, tmp_path):
    """A game in a database as a release left it, on each kind."""
    frozen = create_engine(f"sqlite:///{thaw(release / 'fate.sqlite.gz', tmp_path / 'frozen')}")
    database = engine.connect(engine.parse_url(database_url))
    with frozen.connect() as reading, database.begin() as writing:
        command.upgrade(migrations.alembic_config(writing), revision_of(reading))
        for table in rows.every_table():
            for batch in rows.batches(reading, table) if inspect(reading).has_table(table.name) else ():
                batch.insert(writing)
    frozen.dispose()
    yield database
    database.dispose()


def test_a_released_database_is_upgraded_with_its_game_whole(release, released, database_url):
    then = read(release / "fate.views.json.gz")

    with serving(database_url) as client:
        game = seated(client, then["campaign"], then["tokens"])

        assert list(lost_from_views(then["seen"], all_that_is_seen(game))) == []
        assert game.get("/discord").json()["failure"] is None


def test_a_released_database_is_checked_and_backed_up_without_being_upgraded(
    released, database_url, tmp_path
):
    def concede(*arguments):
        return CliRunner().invoke(cli, [*arguments, "--database-url", database_url]).output

    with released.connect() as connection:
        before = revision_of(connection)

    assert "Backed up 1 campaign" in concede("backup", str(tmp_path / "backup"))
    assert "1 campaign" in concede("check").splitlines()[-1]
    with released.connect() as connection:
        assert revision_of(connection) == before
