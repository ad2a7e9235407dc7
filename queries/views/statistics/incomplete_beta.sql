-- What is the regularised incomplete beta function at x, where one of a and b is a half? The caller
--   gives 1 - x as `rest`, since subtracting would lose its digits.
-- source: The classical continued fraction, folded up from its 56th term
-- version: 1

create macro incomplete_beta(x, rest, a, b) as
exp(a * ln(x) + b * ln(rest) + lgamma(a + b) - lgamma(a + 1) - lgamma(b))
/ list_reduce( -- noqa: PRS
    range(28, 0, -1)::double[],
    lambda below, m: 1 - x * (a + m - 1) * (a + b + m - 1) / ((a + 2 * m - 2) * (a + 2 * m - 1))
    / (1 + x * m * (b - m) / ((a + 2 * m - 1) * (a + 2 * m)) / below),
    1::double
)
