"""Means, fits and probabilities are the same to the last bit in any order of loading."""

import numpy as np

VIEWS = [
    "experiment_difficulty",
    "group_top_six",
    "head_to_head",
    "model_selection",
    "progress_fits",
    "table_z_scores",
    "top_six_chance",
]


def test_views_do_not_depend_on_the_order_of_rows(study):
    random = np.random.default_rng(3)
    study.set(selection_model_count=2, selection_min_units=1, top_group_count=2)
    for unit in (f"T{number}-D1" for number in range(7)):
        ids = {"unit_id": study.domain(unit, "FM"), "template_id": study.template("t")}
        coverage, identity = random.uniform(10, 90, 2)
        study.add("template_match", **ids, coverage_pct=coverage, seq_id_pct=identity, source_id=1)
        for group in "abcde":
            for number in range(1, random.integers(2, 5)):
                study.score(unit, group, number, gdt_ts=random.uniform(10, 90))

    def results():
        return {view: study.connection.sql(f"from {view} order by all").fetchall() for view in VIEWS}

    before = results()
    for table in ["score", "template_match"]:
        study.connection.execute(f"""
            create or replace temporary table reversed as from {table} order by rowid desc;
            delete from {table};
            insert into {table} from reversed""")
    assert all(before.values())
    assert results() == before
