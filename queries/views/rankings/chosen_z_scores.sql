-- Which rows make up one ranking?
-- version: 1

create macro chosen_z_scores(of_experiment, of_formula, of_cohort, of_choice, of_category) as table
    select *
    from category_z_scores
    where
        experiment = of_experiment
        and formula = of_formula
        and cohort = of_cohort
        and model_choice = of_choice
        and category = of_category
