-- What are a relation's numbers, one to a row? It has experiment, subject and a column for each statistic.
-- version: 1
-- column statistic: What is counted or measured, named as in printed_statistic.
-- column subject: The unit, class or count that it is about, or all.
-- column value: The value from the data that is loaded.

create macro as_statistics(wide) as table
    select
        statistic,
        experiment,
        subject,
        value::double as value
    from query_table(wide)
    unpivot (value for statistic in (columns(* exclude (experiment, subject))))
