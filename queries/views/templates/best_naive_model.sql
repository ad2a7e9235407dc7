-- What is the best that copying one template achieves on each unit, among the templates of most coverage?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figure 4
-- grain: experiment, unit
-- version: 1
-- column naive_gdt_ts: The best GDT_TS of a template's backbone, copied onto the residues that SWALI aligns.
-- column naive_al0: That naive model's AL0.

with figures as (
    select
        unit_id,
        template_id,
        official_first(gdt_ts, run_id is null) as naive_gdt_ts,
        official_first(al0, run_id is null) as naive_al0
    from naive_model
    group by unit_id, template_id
)

select
    matches.experiment,
    matches.unit,
    matches.template,
    figures.naive_gdt_ts,
    figures.naive_al0,
    matches.unit_id,
    matches.template_id
from template_matches as matches
inner join figures using (unit_id, template_id)
where matches.coverage_rank <= number_parameter('naive_template_count') and figures.naive_gdt_ts is not null
qualify row_number() over (
    partition by matches.experiment, matches.unit, matches.unit_id
    order by figures.naive_gdt_ts desc, figures.naive_al0 desc, matches.coverage_rank asc
) = 1
