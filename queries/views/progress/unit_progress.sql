-- On each studied unit open to all groups, how good is the best model, and what does it add to a template?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figures 2 to 7, S2 and S3
-- grain: experiment, unit
-- version: 1
-- column al0_of_swali_pct: The best AL0 as a percentage of the best template's SWALI.
-- column gain_over_naive: The best GDT_TS less the best naive model's.
-- column non_template_count: Residues outside the best template's SWALI alignment that the model of best
--   GDT_TS has within 3.8 A. NULL without the coordinates of both.
-- column non_template_pct: Those residues as a percentage of the unit.
-- column non_template_placed_pct: Those residues as a percentage of all that are outside the alignment.

with joined as (
    select
        bests.*,
        ranks.relative_difficulty,
        ranks.seq_id_pct,
        ranks.swali_pct,
        nullif(placed_residues.mask, '')::bit as placed,
        ~if(length(matched.swali_mask) = length(placed), matched.swali_mask, null)::bit as outside
    from unit_bests as bests
    inner join difficulty_ranks as ranks on bests.unit_id = ranks.unit_id
    left join placed_residues
        on
            bests.unit_id = placed_residues.unit_id
            and bests.model_id = placed_residues.model_id
            and bests.segment_number = placed_residues.segment_number
    left join template_match as matched
        on
            ranks.unit_id = matched.unit_id
            and ranks.template_id = matched.template_id
            and matched.run_id is not null
    where bests.is_open_to_all
)

select
    joined.experiment,
    joined.target,
    joined.unit,
    joined.category,
    joined.relative_difficulty,
    joined.seq_id_pct,
    joined.gdt_ts,
    joined.top_six_gdt_ts,
    joined.al0,
    joined.swali_pct,
    100 * joined.al0 / nullif(joined.swali_pct, 0) as al0_of_swali_pct,
    naive.naive_gdt_ts,
    naive.naive_al0,
    joined.gdt_ts - naive.naive_gdt_ts as gain_over_naive,
    bit_count(joined.placed & joined.outside) as non_template_count,
    100 * non_template_count / length(joined.placed) as non_template_pct,
    100 * non_template_count / nullif(bit_count(joined.outside), 0) as non_template_placed_pct,
    joined.server_human_ratio,
    joined.unit_id
from joined
left join best_naive_model as naive using (unit_id)
