-- What is the value at x of a quadratic with fields c0, c1 and c2?
-- version: 1

create macro quadratic_at(fit, x) as fit['c0'] + x * (fit['c1'] + x * fit['c2'])
