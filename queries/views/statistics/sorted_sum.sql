-- What is the sum of a group's values, whatever the order of the rows?
-- version: 1

create macro sorted_sum(value) as list_sum(list_sort(list(value)))
