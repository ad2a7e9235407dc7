-- What is the two-sided p-value of Student's t with so many degrees of freedom? NULL if there are none.
-- version: 1

create macro t_p_value(t, degrees) as list_transform(
    -- The list of one names the arguments once, so that they may be aggregates or subqueries.
    [{ 't2': pow(t, 2), 'df': degrees::double }],
    lambda test: case
        when test.df <= 0 or isnan(test.t2) then null
        when test.t2 = 0 and test.df > 0 then 1
        when isinf(test.t2) and test.df > 0 then 0
        -- Each form converges quickly on its own side, and the first keeps the digits of a tiny p.
        when test.t2 > 9
            then
                incomplete_beta(
                    test.df / (test.df + test.t2), test.t2 / (test.df + test.t2), test.df / 2, 0.5
                )
        else
            1 - incomplete_beta(
                test.t2 / (test.df + test.t2), test.df / (test.df + test.t2), 0.5, test.df / 2
            )
    end
)[1]
