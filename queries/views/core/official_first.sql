-- Of a group of values, which is the imported one, or failing that the computed one?
-- version: 1

create macro official_first(value, is_imported) as coalesce(
    max(value) filter (where is_imported), max(value)
)
