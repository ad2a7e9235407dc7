-- In which region of the phase diagram does a unit lie: easy, impossible, medium or hard?
-- source: Marchler-Bauer and Bryant 1999, Figure 2 and the legend of Table 2
-- version: 1

create macro phase_class(has_motif, has_correct_fold, conserved_contacts_pct, coverage_pct) as case
    when coverage_pct is null then null
    when has_motif then 'easy'
    when
        has_correct_fold is not true and conserved_contacts_pct < number_parameter('impossible_contacts_pct')
        then 'impossible'
    when coverage_pct >= number_parameter('medium_coverage_pct') then 'medium'
    else 'hard'
end
