from support.progress import field


def test_trims_by_reason_count_each_residue_once(study):
    for target, first, last, reason in [
        ("T1", 1, 4, "crystal contact"),
        ("T1", 3, 5, "crystal contact"),
        ("T1", 90, 99, "disorder"),
        ("T2", 1, 3, "crystal contact"),
        ("T2", 3, 4, "disorder"),
    ]:
        study.add(
            "residue_trim",
            target_id=study.target(target),
            first_position=first,
            last_position=last,
            reason=reason,
        )
    for target in ["T1", "T3", "T4"]:
        study.unit(f"{target}-D1")
    assert study.rows("select * exclude (experiment) from trim_summary order by 1") == [
        ("all", 2, 50, 19, *[None] * 6),
        ("crystal contact", 2, 50, 8, 1, 5, 1, 1, 3, 0),
        ("disorder", 2, 50, 12, 1, 10, 1, 1, 2, 0),
    ]


def test_effect_on_the_models_scored_both_ways(study):
    for unit, last in [("T1-D1", 90), ("T1-D1-untrimmed", 100)]:
        study.add("unit_segment", unit_id=study.unit(unit), first_position=1, last_position=last)
    field(study, "T1-D1", a=[70], b=[66], c=[99])
    field(study, "T1-D1-untrimmed", a=[63], b=[65], c=[None])
    assert study.rows("select * exclude (experiment, target) from trim_effects") == [
        ("T1-D1", 10, 2, 4, 1, 7, 70, 65, False)
    ]
    field(study, "T1-D1", d=[70])
    field(study, "T1-D1-untrimmed", d=[65])
    assert study.rows("select is_best_model_kept from trim_effects") == [(True,)]
