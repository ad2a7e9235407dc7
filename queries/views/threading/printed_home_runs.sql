-- Which classes do the figures of the CASP3 paper's Table 2 give, by the logic of phase_diagram?
-- source: Marchler-Bauer and Bryant 1999, Table 2 and Figure 2
-- grain: experiment, unit
-- version: 1
-- column rule: The rule that the paper counted by: casp2 or casp3.
-- column difficulty_class: The class that follows from the printed coverage and the motifs.
-- column printed_class: The class as printed.

select
    experiment,
    lower(experiment) as rule,
    unit,
    -- The table omits the impossible targets, and the contacts that would mark them.
    phase_class(printed_target.has_motif, null, null, printed_target.coverage_pct) as difficulty_class,
    printed_target.difficulty_class as printed_class,
    * exclude (experiment, unit, difficulty_class)
from printed_target
