"""Which loaded templates a model's PARENT names stand for: the one rule for building and for scoring."""

THREADING = "threading"
"""The one method for models that reads templates and reference alignments."""

PARENT_TEMPLATES = """
    with named as (
        select distinct
            template.*, chain_name, unnest([pdb_code, lower(split_part(template.name, '_', 1))]) as entry
        from template inner join structure using (structure_id)
    )
    select segment_id, template_id, named.name as template_name, named.structure_id as template_structure_id,
        (parent_number, named.name != parent.name, named.target_id is null, named.name) as preference
    from model_parent as parent
    inner join model_segment using (segment_id)
    inner join model using (model_id)
    inner join target using (target_id)
    inner join named
        on named.entry = lower(split_part(parent.name, '_', 1))
        and named.experiment_id = target.experiment_id
        and coalesce(named.target_id, target.target_id) = target.target_id
    where lower(parent.name) in (lower(named.name), entry, lower(entry || '_' || chain_name))
        or named.name = entry
"""
"""A row for each segment and template that it may have copied, the likeliest with the least `preference`.

A parent with no chain (1i16) is any chain of its entry. A template with no chain is any parent of its entry.
A SCOP domain answers to its own id, and to its entry and chain.
"""
