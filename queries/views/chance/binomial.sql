-- In how many ways can k things be chosen from n? An exact whole number.
-- version: 1

create macro binomial(n, k) as list_reduce( -- noqa: PRS
    -- The lambda must read nothing but its arguments: where lists differ in length, DuckDB 1.5 gives it the
    -- columns of other rows. So each factor travels with its divisor.
    list_transform(range(k + 1), lambda i: [if(i = 0, 1, n - k + i), i]::hugeint[]),
    lambda ways, fraction: [ways[1] * fraction[1] // fraction[2]]
)[1]
