-- Which inputs were turned away, and why?
-- grain: experiment, kind, path, reason
-- version: 1
-- column experiment: The experiment's name.

select distinct
    experiment.name as experiment,
    rejection.kind,
    rejection.path,
    rejection.reason
from rejection
inner join experiment using (experiment_id)
