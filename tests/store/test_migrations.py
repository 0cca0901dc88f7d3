import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect
from sqlmodel import SQLModel

from app.store import engine, migrations
from app.store.errors import CannotOpen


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
