"""What the names of structure files and their folders say: target, domain, group and order."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from caspdb.ingest.names import group_code, parse_model_name, split_unit_name, target_name

_SUFFIXES = re.compile(r"(\.(pdb\d*|ent|atm|brk|cif|mmcif|ts|al|txt|gz|tgz|tar|zip|bz2|xz))+$", re.I)
_SERVER_MODEL = re.compile(
    r"(?P<group>.+)_(?:TS|AL)(?P<number>\d{1,7})(?:_(?P<segment>\d{1,3}))?(?:-D(?P<domain>\d{1,4}))?",
    re.ASCII,
)
_OWN_TARGET_MODEL = re.compile(r".*[^\W_](?:TS|AL)\d{3,4}_\d.*", re.ASCII)
_ALL_MODELS = re.compile(r"(?P<target>.+\d)(?:TS|AL)(?P<group>\d{1,4})", re.ASCII)
_CASP_TARGET = re.compile(r"((?:TR|[TRH])\d{3,4}|[tT][01]\d{3})([svx]\d+)*", re.ASCII)
_DOMAIN = r"(?:d|dom|domain)[-_]?(\d{1,4})(?![a-z0-9])"
_NEXT_DOMAIN = re.compile(rf"[-_. ]*{_DOMAIN}", re.I | re.ASCII)
_ANY_DOMAIN = re.compile(rf"(?<![a-z0-9]){_DOMAIN}", re.I | re.ASCII)
_WORD_START = re.compile(r"(?<![a-z0-9])[a-z0-9]|^.", re.I)
_WORD_END = re.compile(rf"(?![a-z0-9])|(?<=\d)(?=ts\d|al\d|{_DOMAIN})", re.I)
_REFINEMENT = re.compile(r"T?R\d{3,4}\w*-D\d+", re.ASCII)


class Place(NamedTuple):
    """A target, and the domain that a file is cut to."""

    target: str
    domain_number: int | None = None


class Submitted(NamedTuple):
    """What a name in one of CASP's forms gives."""

    target: str | None
    group_code: str
    model_number: int | None
    is_unrefined: bool = False
    segment_number: int | None = None
    domain_number: int | None = None


def stem(name: str) -> str:
    return _SUFFIXES.sub("", name) or name


def unit_place(text: str) -> Place:
    """`T0951-D1` as a target and domain. In the refinement target `R0976-D1`, all is the name."""
    return (
        Place(target_name(text))
        if _REFINEMENT.fullmatch(target_name(text))
        else Place(*split_unit_name(text))
    )


def submitted_as(name: str) -> Submitted | None:
    """Reads `T0759TS011_4-D1`, `Zhang-Server_TS1`, and `T0759TS011` for a file of several models."""
    if model := parse_model_name(stem(name)):
        target, domain = unit_place(model.target.rstrip("_-"))
        if _CASP_TARGET.fullmatch(target) or _REFINEMENT.fullmatch(target):
            return Submitted(*model)._replace(target=target, domain_number=model.domain_number or domain)
        # With any other target the form must be exact, or `final1_2` would be group 1's model of `fin`.
        if _OWN_TARGET_MODEL.fullmatch(name):
            return Submitted(*model)
    if found := _SERVER_MODEL.fullmatch(stem(name)):
        segment, domain = (int(found[part]) if found[part] else None for part in ("segment", "domain"))
        return Submitted(None, group_code(found["group"]), int(found["number"]), False, segment, domain)
    if found := _ALL_MODELS.fullmatch(stem(name)):
        return Submitted(target_name(found["target"]), group_code(found["group"]), None)
    return None


def place_in(parts: Iterable[str], known: Mapping[str, str]) -> Place | None:
    """The target named in the last of these names that has one. `known` maps lower-case names to names."""
    inner: list[str] = []
    for part in reversed(list(parts)):
        if place := _place_in_name(part, known):
            domains = [int(found[1]) for name in inner if (found := _ANY_DOMAIN.search(name))]
            return Place(place.target, domains[0]) if domains else place
        inner.append(part)
    return None


def _place_in_name(name: str, known: Mapping[str, str]) -> Place | None:
    name = name[:255]
    ends = [found.start() for found in _WORD_END.finditer(name)]
    spans = [
        (found.start(), end) for found in _WORD_START.finditer(name) for end in ends if end > found.start()
    ]
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        word = name[start:end]
        if target := known.get(word.lower()) or (_CASP_TARGET.fullmatch(word) and target_name(word)):
            domain = _NEXT_DOMAIN.match(name, end)
            return unit_place(f"{target}-D{domain[1]}") if domain else Place(target)
    return None
