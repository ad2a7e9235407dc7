def test_computed_values_are_compared_with_imported_ones(study):
    for group, imported, computed in [("a", 10, 11), ("b", 20, 31), ("c", 30, 21), ("d", 40, None)]:
        study.score("T1-D1", group, gdt_ts=imported, lddt=0.5)
        study.score("T1-D1", group, computed=True, gdt_ts=computed, rmsd=1)
    study.score("T1-D1", "a", computed=True, lddt=0.25)
    assert study.rows("select * exclude (experiment) from scorer_agreement order by measure") == [
        ("gdt_ts", 3, 1, 7, 11, 0.5),
        ("lddt", 1, -0.25, 0.25, 0.25, None),
    ]


def test_gdt_from_counts_is_compared_too(study):
    study.score("T1-D1", "a", gdt_ts=51)
    for threshold, count in [(0.5, 10), (1, 20), (2, 40), (4, 60), (8, 80)]:
        counted = {"threshold": threshold, "residue_count": count, "unit_length": 100, "run_id": 1}
        study.add("superposition_count", **study.scored("T1-D1", "a"), **counted)
    query = "select group_code, measure, imported, computed, difference from scorer_differences"
    assert study.rows(query) == [("a", "gdt_ts", 51, 50, -1)]
