-- With which others is an experiment compared? Those that the parameter difficulty_experiments lists, or NULL
--   if it is not among them. With all, simulated rounds are one pool and real rounds another.
-- version: 1

create macro difficulty_pool(experiment_name) as case
    when lower(text_parameter('difficulty_experiments')) = 'all'
        then if(is_simulated(experiment_name), 'simulated', 'real')
    when list_contains(
        regexp_split_to_array(lower(text_parameter('difficulty_experiments')), '\s*,\s*'),
        lower(experiment_name)
    ) then 'listed'
end
