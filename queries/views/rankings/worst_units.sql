-- Where does a group do worst against the field in one ranking? All its units, the greatest loss first.
-- version: 1

create macro worst_units(of_experiment, of_formula, of_cohort, of_choice, of_category, of_group) as table
    select * exclude (experiment, formula, cohort, model_choice, group_code)
    from unit_gains
    where
        experiment = of_experiment
        and formula = of_formula
        and cohort = of_cohort
        and model_choice = of_choice
        and of_category in ('all', category)
        and group_code = of_group
    order by gain, unit
