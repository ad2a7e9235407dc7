-- Which letter does a place earn? The last letter serves every lower place, and a model with no place.
-- source: Marchler-Bauer and Bryant 1999, legend of Table 1
-- version: 1

create macro formula1_letter(place) as 'ABCDEFGHIJKLM'[
    greatest(1, least(place, number_parameter('formula1_first_points'), 13))::integer
]
