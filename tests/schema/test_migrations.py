import duckdb
import pytest
from sqlalchemy import URL, NullPool, create_engine

from caspdb.migrations.history import revisions
from caspdb.schema.tables import metadata

DESCRIPTIONS = {
    "tables": "select table_name, comment from duckdb_tables()",
    "columns": """select table_name, column_index, column_name, data_type, is_nullable, column_default,
        comment from duckdb_columns() where not internal""",
    "constraints": "select table_name, constraint_type, constraint_text from duckdb_constraints()",
}


def describe(path, query):
    with duckdb.connect(path, read_only=True) as connection:
        return connection.sql(f"from ({query}) where table_name != 'alembic_version' order by all").fetchall()


@pytest.fixture(scope="module")
def declared_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("declared") / "declared.duckdb"
    metadata.create_all(create_engine(URL.create("duckdb", database=str(path)), poolclass=NullPool))
    return path


@pytest.mark.parametrize("query", DESCRIPTIONS.values(), ids=DESCRIPTIONS)
def test_the_migrated_schema_equals_the_declared_one(tables_only_file, declared_file, query):
    declared = describe(declared_file, query)
    assert declared
    assert describe(tables_only_file, query) == declared


def test_file_names_give_the_revision_that_alembic_reaches(tables):
    assert tables.sql("from alembic_version").fetchall() == [(revisions()[-1],)]


def test_every_link_names_a_real_column():
    for table in metadata.tables.values():
        for column in table.columns:
            if parent := column.info.get("parent"):
                parent_table, parent_column = parent.split(".")
                assert metadata.tables[parent_table].c[parent_column].primary_key
