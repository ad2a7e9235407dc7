-- In each pool, how many subsets are there of each size below the pool's draws, and of each total weight?
--   The argument names a relation of pool, draws, weight (a whole number) and members (that have the weight).
-- version: 1

create macro subset_counts(weights) as table
    with recursive counted (pool, step, subset_size, total, subsets) as (
        select distinct
            pool,
            0,
            0,
            0::bigint,
            1::hugeint
        from query_table(weights)

        union all

        -- Newton's identities give each size from all smaller ones: a smaller subset is padded with repeats
        -- of one member, and alternating signs cancel whatever holds a member twice.
        (
            select
                counted.pool,
                counted.step + 1 as next_step,
                counted.step + 1 as next_size,
                counted.total + (counted.step + 1 - counted.subset_size) * classes.weight as next_total,
                sum(counted.subsets * (classes.members * alternating(counted.step - counted.subset_size)))
                // (counted.step + 1) as next_subsets
            from counted
            inner join query_table(weights) as classes using (pool)
            where counted.step + 1 < classes.draws
            group by counted.pool, counted.step, next_total

            union all

            select
                pool,
                step + 1,
                subset_size,
                total,
                subsets
            from counted
            semi join query_table(weights) as classes
                on counted.pool = classes.pool and counted.step + 1 < classes.draws
        )
    )

    select
        pool,
        subset_size,
        total,
        subsets
    from counted
    where step = subset_size and subsets != 0
