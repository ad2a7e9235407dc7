-- What is the least-squares slope of one list on another whose mean is zero?
-- version: 1

create macro fit_slope(rises, runs) as
list_sum(list_transform(list_zip(rises, runs), lambda pair: pair[1] * pair[2]))
/ list_sum(list_transform(runs, lambda run: run * run))
