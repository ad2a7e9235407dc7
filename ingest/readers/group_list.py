"""Lists of groups: their numbers, their names, and which are servers."""

from collections.abc import Sequence
from typing import NamedTuple

from caspdb.ingest.readers.cells import shown
from caspdb.ingest.readers.records import Records, Row, read_records
from caspdb.ingest.readers.subjects import checked_name, parse_group
from caspdb.ingest.readers.table import Layout, column_key
from caspdb.schema.errors import InputError

_LAYOUT = Layout(
    {
        "code": "group_code group_number group_no group_id gr number group id",
        "name": "group_name predictor group",
        "server": "is_server",
        "type": "group_type kind",
    },
    required=["code|name"],
    headless=(r'\s*"?\d{1,4}s?"?[\s;,|]+\S', "code name"),
)


class Group(NamedTuple):
    code: str
    name: str | None
    is_server: bool | None


def read_groups(lines: Sequence[str]) -> Records[Group]:
    return read_records(lines, _LAYOUT, _group)


def _group(row: Row) -> Group:
    code, is_marked = parse_group(row.text("code") or row.needed("name"))
    name = row.text("name") if row.text("name") != row.text("code") else None
    is_server = row.boolean("server") if "server" in row.texts else _is_server_type(row.text("type"))
    if is_marked and is_server is False:
        raise InputError(f"group {code} is marked as a server and listed as none; correct either")
    return Group(code, checked_name("name", name) if name and name != code else None, is_marked or is_server)


def _is_server_type(text: str | None) -> bool | None:
    if text is None:
        return None
    key = column_key(text)
    if not key.startswith(("server", "human", "manual", "expert")):
        raise InputError(f"the type {shown(text)} is unknown; write server or human")
    return key.startswith("server")
