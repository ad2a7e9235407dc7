-- Is an experiment one of the demo's, whose results must not mix with real ones?
-- version: 1

create macro is_simulated(experiment_name) as starts_with(lower(experiment_name), 'simulated')
