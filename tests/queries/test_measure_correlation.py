def add_model(study, unit, group, sf, predicted_pct=45, **measures):
    study.score(unit, group, sf0=sf, sf4=0, predicted_count=100, predicted_pct=predicted_pct, **measures)


def test_correlations_leave_out_fragments_and_take_the_root_of_cspc(study):
    add_model(study, "T1-D1", "a", 10, cspc=1, asp4=10, tm_score=0.2)
    add_model(study, "T1-D1", "b", 20, cspc=4, asp4=30, tm_score=0.6)
    add_model(study, "T2-D1", "a", 30, cspc=9, asp4=20, tm_score=0.6)
    add_model(study, "T2-D1", "b", 90, cspc=0, asp4=0, tm_score=0.6, predicted_pct=44)
    study.add("unit_flag", unit_id=study.unit("T2-D1"), is_found_by_blast=True)
    assert study.rows("select measure, subset, n, r from measure_correlation order by all") == [
        ("asp4", "all", 3, 0.5),
        ("asp4", "similar", 2, -1),
        ("asp4", "similar_remote", 1, None),
        ("cspc", "all", 3, 1),
        ("cspc", "similar", 2, 1),
        ("cspc", "similar_remote", 1, None),
    ]


def test_a_compared_parent_decides_similarity(study):
    parents = [("a", "1aaa", 0.2), ("b", "1bbb", 0.9), ("c", "1ccc", 0.2), ("d", "1ddd", 0.9)]
    for segment_id, (group, parent, tm_score) in enumerate(parents):
        add_model(study, "T1-D1", group, 10, tm_score=tm_score)
        segment = {"model_id": study.model("T1", group), "segment_number": 1, "format": "TS", "source_id": 1}
        study.add("model_segment", segment_id=segment_id, **segment)
        study.add("model_parent", segment_id=segment_id, parent_number=1, name=parent)
    for parent, tm_score in [("1aaa_A", 0.5), ("1bbb", 0.4)]:
        match = {"unit_id": study.unit("T1-D1"), "template_id": study.template(parent, "T1")}
        study.add("template_match", **match, coverage_pct=50, tm_score=tm_score, run_id=1)
    pair = {"position": 1, "template_number": 1, "template_insertion_code": "", "source_id": 1}
    study.add("reference_pair", target_id=study.target("T1"), template_name="1ccc", method="VAST", **pair)
    similar = study.rows("select group_code from measure_points where is_similar order by 1")
    assert similar == [("a",), ("c",), ("d",)]
