-- When distinct members are drawn from a pool in turn, each in proportion to its weight, what is the exact
--   probability that a member is drawn? The argument is as for subset_counts.
-- version: 1

create macro draw_chances(weights) as table
    -- Of n members with total weight W, one of weight w comes before all the others outside a set S with
    -- probability w / (W - weight of S). By inclusion and exclusion, it is among the first k with probability
    --     sum over sets S of j < k others of (-1)^(k-1-j) binomial(n-2-j, k-1-j) w / (W - weight of S).
    -- So only the number of sets of each size and weight matters, however many values the weights take.
    with pools as (
        select
            pool,
            draws,
            sum(members)::bigint as member_count,
            sum(members * weight)::bigint as pool_weight
        from query_table(weights)
        group by pool, draws
    ),

    -- The terms stay under (2 e n / k)^k, which must fit in 128 bits: 1000 members and 12 draws do.
    contested as (
        select *
        from query_table(weights)
        inner join pools using (pool, draws)
        where member_count > draws and pow(2 * exp(1) * member_count / draws, draws) < pow(2, 120)
    ),

    coefficients as (
        select
            pool,
            set_size,
            alternating(draws - 1 - set_size) * binomial(member_count - 2 - set_size, draws - 1 - set_size)
                as factor
        from pools
        cross join unnest(range(draws)) as sizes (set_size)
        where pool in (select contested.pool from contested)
    ),

    -- The sets without a member are all sets, less the member added to each set one smaller, plus the member
    -- added twice to each set two smaller, and so on.
    terms as (
        select
            counts.pool,
            counts.total,
            coefficients.set_size - counts.subset_size as repeats,
            sum(
                alternating(coefficients.set_size - counts.subset_size) * coefficients.factor * counts.subsets
            ) as numerator
        from subset_counts('contested') as counts
        inner join coefficients
            on counts.pool = coefficients.pool and counts.subset_size <= coefficients.set_size
        group by counts.pool, counts.total, repeats
    ),

    fractions as (
        select
            contested.pool,
            contested.weight,
            terms.numerator,
            contested.pool_weight - terms.total - terms.repeats * contested.weight as denominator,
            (terms.numerator % denominator) / denominator as remainder
        from contested
        inner join terms using (pool)
        where denominator > 0
    )

    -- The terms are huge and nearly cancel, so their whole parts are summed as integers.
    select
        pool,
        weight,
        weight * (sum(numerator // denominator) + sorted_sum(remainder)) as probability
    from fractions
    group by pool, weight

    union all

    select
        pool,
        weight,
        1 as probability
    from query_table(weights)
    inner join pools using (pool, draws)
    where member_count <= draws
