-- What is the nearest multiple of 2 to the power of -40? Floats add such numbers without error, so that a
--   sum of them, up to 8,192, does not depend on the order of its terms.
-- version: 1

create macro summable(value) as round(value * pow(2, 40)) / pow(2, 40)
