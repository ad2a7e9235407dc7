-- What is a parameter's value, as a number?
-- version: 1

create macro number_parameter(wanted) as text_parameter(wanted)::double
