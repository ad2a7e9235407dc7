-- Which whole number from 1 to n does the k-th draw give? It depends on k and n alone, so that a bootstrap
--   repeats exactly in any version of DuckDB.
-- version: 1

create macro uniform_draw(k, n) as (
    1 + xor_multiply(xor_multiply(xor_multiply(k::ubigint % 4294967296))) * n::ubigint // 4294967296
)::bigint
