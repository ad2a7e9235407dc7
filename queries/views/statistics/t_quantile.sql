-- Below which value does Student's t fall with probability p? t_quantile(0.975, 10) is 2.228.
--   NULL unless p is strictly between 0 and 1 and there are degrees of freedom.
-- version: 1

create macro t_quantile(p, degrees) as list_transform(
    -- Bisection on the logarithm of t, by steps of 16, 8, 4, ...
    [{ 'share': p::double, 'df': degrees::double }],
    lambda sought: if(
        sought.share > 0 and sought.share < 1 and sought.df > 0,
        sign(sought.share - 0.5) * exp(list_reduce( -- noqa: LT01
            list_transform(range(42), lambda halvings: 16 / pow(2, halvings)), -- noqa: PRS
            lambda log_t, stride: log_t + stride * sign(
                t_p_value(exp(log_t), sought.df) - 2 * least(sought.share, 1 - sought.share)
            ),
            0::double
        )),
        null
    )
)[1]
