-- What is the mean of a group's values? They are added from the least up, so that the last digit does not
--   depend on the order of the rows.
-- version: 1

create macro sorted_mean(value) as list_avg(list_sort(list(value)))
