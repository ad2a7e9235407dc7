-- What is a list less its mean?
-- version: 1

create macro centred(numbers) as list_transform(
    [list_avg(numbers)], lambda mean: list_transform(numbers, lambda number: number - mean)
)[1]
