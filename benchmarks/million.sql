-- Simulated scores of a million models: 4 rounds of 250 targets, 200 groups and 5 models, with 20 counts each.

create temporary macro noise(a, b) as hash(a, b) % 100000 / 100000;

insert into experiment select n, 'Simulated' || n, n from range(1, 5) as t (n);
insert into source_file values (1, 1, 'template_figures', 'simulated', '');
insert into scoring_run values (1, 'gdt', 1, '{}');

insert into target by name
select n as target_id, n // 250 + 1 as experiment_id, 'T' || (1000 + n) as name, false as is_cancelled
from range(1000) as t (n);

insert into predictor_group by name
select
    n as group_id, n // 200 + 1 as experiment_id, lpad((n % 200)::text, 3, '0') as code,
    n % 3 = 0 as is_server, false as is_late
from range(800) as t (n);

insert into domain select target_id, target_id, 1, if(target_id % 10 = 9, 'FM', 'TBM') from target;
insert into unit select target_id, target_id, name || '-D1', 'domain', 1, true from target;
insert into unit_segment select unit_id, 1, 200 from unit;

insert into template by name
select target_id as template_id, experiment_id, target_id, 'sim' || target_id as name, 1 as source_id
from target;

insert into template_match by name
select
    unit_id, unit_id as template_id, 98 - 5 * (unit_id % 10) - 5 * noise(unit_id, 1) as coverage_pct,
    50 - 4 * (unit_id % 10) - 5 * noise(unit_id, 2) as seq_id_pct, coverage_pct - 5 as swali_pct,
    2 * coverage_pct as aligned_length, repeat('1110', 50) as swali_mask, 1 as run_id
from unit;

insert into naive_model by name
select unit_id, template_id, coverage_pct - 15 as gdt_ts, swali_pct as al0, run_id from template_match;

insert into model by name
select
    n as model_id, n // 1000 as target_id, n // 250000 * 200 + n // 5 % 200 as group_id,
    n % 5 + 1 as model_number, false as is_unrefined, false as predicts_new_fold
from range(1000000) as t (n);

create temporary table scored as
select
    model_id, 1 as segment_number, target_id as unit_id, 1 as run_id,
    (1 - 0.06 * (target_id % 10)) * (0.3 + 0.3 * noise(group_id, 3) + 0.4 * noise(model_id, 4)) as quality
from model
order by model_id;

insert into superposition_count by name
select * exclude (quality), 200 as unit_length, floor(200 * quality ** (3 / threshold)) as residue_count
from (select *, unnest(range(1, 21)) / 2 as threshold from scored);

insert into score by name
select * exclude (quality, scale), scale * quality * (0.9 + 0.1 * noise(model_id, measure)) as value
from (
    select
        *,
        unnest([
            'rmsd', 'tm_score', 'lddt', 'lddt_ca', 'al0', 'al4', 'sf0', 'sf4', 'cspc', 'csns'
        ]) as measure,
        unnest([10, 1, 1, 1, 100, 100, 150, 20, 100, 100]) as scale
    from scored
);

insert into score by name
select * exclude (quality), unnest(['predicted_count', 'predicted_pct']) as measure, unnest([200, 100]) as value
from scored;

insert into placed_residues by name
select * exclude (quality), rpad(repeat('1', (200 * quality)::int), 200, '0') as mask from scored;

insert into scoring_receipt by name select model_id, unit_id, run_id from scored;
