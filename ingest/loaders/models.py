"""Loading predictions: CASP's TS and AL submissions, or a user's own files as a late group."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from caspdb.ingest.chain_choice import place_model
from caspdb.ingest.file_names import Submitted, submitted_as
from caspdb.ingest.job import Job
from caspdb.ingest.loaders import late_models
from caspdb.ingest.loaders.lots import Parsed, parsed_lots
from caspdb.ingest.loaders.model_files import PackedModel, parse_models, place_of
from caspdb.ingest.loaders.model_rows import Arrival, store_models
from caspdb.ingest.loaders.references import References
from caspdb.ingest.names import group_code
from caspdb.ingest.sources import Source, walk
from caspdb.ingest.tally import Rejection
from caspdb.schema.errors import InputError, UsageError
from caspdb.schema.rows import transaction


def load(
    job: Job,
    paths: Sequence[Path],
    *,
    group: str | None = None,
    target: str | None = None,
    chain: str | None = None,
    is_server: bool = False,
) -> None:
    """With `group`, every file is that group's, and need not be named as CASP names them."""
    if group is not None and not (group := group_code(group)):
        raise UsageError("the group needs a name")
    if is_server and not group:
        raise UsageError("--server needs --group; mark a round's servers with `caspdb ingest groups`")
    plan = late_models.plan(job, paths, group, target, chain) if group else late_models.Plan({}, set())
    known = References(job)
    for lot in parsed_lots(job, walk(paths), partial(parse_models, chain)):
        arrivals, rejections = [], []
        for file in lot:
            if file.source.path in plan.copies:
                job.tally.skipped += 1
                continue
            try:
                if isinstance(models := file.content, InputError):
                    raise models
                names = _names(file.source, models, plan, group, target, known)
                arrivals += [_arrival(file, *pair, known) for pair in zip(models, names, strict=True)]
            except InputError as error:
                rejections.append(Rejection(file.source.path, str(error)))
        with transaction(job.connection):
            if arrivals:
                rejections += store_models(job, arrivals, is_late=bool(group), is_server=is_server)
            job.record_outcome([file.source.path for file in lot], rejections)


def _names(
    source: Source,
    models: list[PackedModel],
    plan: late_models.Plan,
    group: str | None,
    target: str | None,
    known: References,
) -> list[Submitted]:
    """What each of a file's models is to be stored as."""
    if (source.path, 0) in plan.names and (source.path, len(models) - 1) in plan.names:
        return [plan.names[source.path, index] for index in range(len(models))]
    name = submitted_as(source.name)
    places = [place_of(source, model, target, known) for model in models] if name or group else []
    if not name:
        raise InputError("its name gives no group; name it like T0951TS043_1, or use --group")
    numbers = [model.number for model in models]
    if len(models) == 1:
        numbers = [numbers[0] or 1 if name.model_number is None else name.model_number]
    if len(set(zip(places, numbers, strict=True))) < len(models) or not all(numbers):
        raise InputError("its models need different numbers, from 1; mend its name or its MODEL lines")
    return [
        name._replace(
            target=place.target,
            domain_number=place.domain_number,
            group_code=group or name.group_code,
            model_number=number,
        )
        for place, number in zip(places, numbers, strict=True)
    ]


def _arrival(
    file: Parsed[list[PackedModel]], model: PackedModel, name: Submitted, known: References
) -> Arrival:
    """Raises if the model cannot be the target's. One that may show a domain yet to come is kept aside."""
    arrival = Arrival(file.source.path, file.sha256, name, model.segments, None)
    if not (reference := known.of(name.target or "", name.domain_number)):
        return arrival
    try:
        return arrival._replace(choices=place_model([each.chains for each in model.segments], reference))
    except InputError as error:
        if not known.may_grow(name.target or ""):
            raise
        return arrival._replace(choices=[None] * len(model.segments), fault=str(error))
