-- What is the correlation of two columns over a group's rows? NULL if either is constant.
-- version: 1

create macro pearson_r(x, y) as if(
    round(regr_sxx(y, x), 12) > 0 and round(regr_syy(y, x), 12) > 0, round(corr(y, x), 12), null
)
