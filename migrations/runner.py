"""Running the revisions on a file."""

from importlib.resources import files
from pathlib import Path

# The DuckDB dialect registers its Alembic support only if Alembic is imported before the engine is made.
from alembic import command
from alembic.config import Config
from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from caspdb.schema.errors import CaspdbError


def migrate(path: Path, revision: str = "head") -> None:
    """Bring the tables of the database at `path` to a revision, creating the file if need be."""
    config = Config()
    config.set_main_option("script_location", str(files("caspdb.migrations")).replace("%", "%%"))
    engine = create_engine(URL.create("duckdb", database=str(path)), poolclass=NullPool)
    try:
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, revision)
    except DBAPIError as error:
        raise CaspdbError(str(error.orig)) from error
