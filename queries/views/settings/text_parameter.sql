-- What is a parameter's value, as text?
-- version: 1

create macro text_parameter(wanted) as (
    select parameter.value from parameter
    where parameter.name = wanted
)
