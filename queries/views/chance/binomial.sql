-- In how many ways can k things be chosen from n? An exact whole number.
-- version: 1

create macro binomial(n, k) as list_reduce( -- noqa: PRS
    range(1, k + 1)::hugeint[], lambda ways, i: ways * (n - k + i) // i, 1::hugeint
)
