"""Sentences that say why a result is partial, and what would complete it."""

from collections.abc import Iterable

from caspdb.schema.rows import Connection, values

_MAX_NAMED = 8
_LEFT_OUT = """
    with own as (
        select target.name as target, target_id, bool_or(model_number = 1) as has_first
        from predictors inner join model using (group_id) inner join target using (target_id)
        where experiment = $experiment and group_code = $group
        group by all
    ),
    scored as (
        select target, bool_or(is_open_to_all) as is_open,
            bool_or($category in ('all', category)) as is_chosen,
            bool_or(list_contains($ranked::varchar[], unit)) as is_ranked
        from model_scores inner join ranking_units using (experiment, target, unit)
        where experiment = $experiment and group_code = $group
        group by all
    )
    select
        case
            when is_open is null then 'no official unit is scored, which takes a native, '
                || 'the domain list (`ingest domains`) and `caspdb score`'
            when $choice = 'first' and not has_first then 'there is no model 1; try --models best'
            when $cohort = 'all' and not is_open then 'for servers only; try --cohort servers'
            when $cohort = 'servers' then 'it is not marked as a server'
            else 'it has no value of the formula'
        end,
        list(target order by target)
    from own left join scored using (target)
    where is_ranked is not true and is_chosen is not false
    group by all order by all"""


def data_gaps(connection: Connection, experiment: str | None = None) -> list[str]:
    query = """select format('{}: {}.', experiment, advice) from data_gaps
        where experiment = coalesce(?, experiment) order by all"""
    return values(connection, query, experiment)


def unranked_targets(connection: Connection, ranked_units: Iterable[str], **ranking: str) -> list[str]:
    """Why a ranking leaves out targets that its group predicted. `ranking` fills the query's names."""
    rows = connection.execute(_LEFT_OUT, ranking | {"ranked": list(ranked_units)}).fetchall()
    return [f"Not ranked on {_some(targets)}: {reason}." for reason, targets in rows]


def _some(names: list[str]) -> str:
    more = len(names) - _MAX_NAMED
    return ", ".join(names[:_MAX_NAMED]) + (f" and {more} more" if more > 0 else "")
