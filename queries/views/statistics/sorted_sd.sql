-- What is the population SD of a group's values, whatever the order of the rows?
-- version: 1

create macro sorted_sd(value) as list_stddev_pop(list_sort(list(value)))
