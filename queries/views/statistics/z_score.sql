-- How many standard deviations is a value above the mean? 0 if nothing varies.
-- version: 1

create macro z_score(value, mean, sd) as if(round(sd, 9) = 0, 0 * value, (value - mean) / sd)
