-- What is the least-squares slope of one list on another whose mean is zero?
-- version: 1

create macro fit_slope(rises, runs) as list_dot_product(rises, runs) / list_dot_product(runs, runs)
