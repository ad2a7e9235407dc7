-- What is a model's value of one measure, given its lists from threading_values? NULL if it has none.
-- version: 1

create macro figure_for(wanted, measures, figures) as figures[list_position(measures, wanted)]
