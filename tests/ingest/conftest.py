import pytest

from support.structures import Shelf
from support.table_loading import Loader


@pytest.fixture
def shelf(tables, tmp_path):
    return Shelf(tables, tmp_path)


@pytest.fixture
def loader(tables, tmp_path):
    return Loader(tables, tmp_path)
