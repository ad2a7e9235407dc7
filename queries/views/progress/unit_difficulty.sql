-- How hard is each studied unit? One with no template figures is listed, with no difficulty.
-- source: Kryshtafovych, Fidelis and Moult 2009, Figure 1
-- grain: experiment, unit
-- version: 1

select
    difficulty_ranks.* exclude (unit_id, template_id),
    phase_diagram.difficulty_class,
    difficulty_ranks.unit_id
from difficulty_ranks
left join phase_diagram using (unit_id)
