-- What is the name of the domain that a unit is a form of? T0434-D1-untrimmed gives T0434-D1.
-- version: 1

create macro domain_name(unit) as regexp_replace(unit, '-(untrimmed|ordered)$', '')
