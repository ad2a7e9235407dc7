-- What is -1 to the power n, as a whole number?
-- version: 1

create macro alternating(n) as if(n % 2 = 0, 1, -1)
