-- How closely does CASP3's accuracy measure, sf, follow each of CASP2's?
-- source: Marchler-Bauer and Bryant 1999, Figure 1
-- grain: experiment, measure, subset
-- version: 1
-- column measure: What sf is compared with: asp4, or cspc on the scale of its square root.
-- column subset: all models; those built on similar templates; or similar_remote, which also leaves out
--   units that BLAST found a template for.
-- column n: The number of models.
-- column r: Pearson's correlation; NULL if either side is constant.

with pairs as (
    select
        experiment,
        is_similar,
        is_found_by_blast,
        sf,
        unnest(['asp4', 'cspc']) as measure,
        unnest([asp4, sqrt(if(cspc >= 0, cspc, null))]) as other
    from measure_points
)

select
    pairs.experiment,
    pairs.measure,
    subsets.subset,
    count(*) as n,
    pearson_r(pairs.sf, pairs.other) as r
from pairs
cross join (values ('all'), ('similar'), ('similar_remote')) as subsets (subset)
where
    pairs.other is not null
    and (subsets.subset = 'all' or pairs.is_similar)
    and not (subsets.subset = 'similar_remote' and pairs.is_found_by_blast)
group by all
