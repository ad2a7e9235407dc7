"""Targets, domains, trims and groups in the database."""

from datetime import date
from itertools import permutations

import pytest

from support.study import Study
from support.table_loading import SCORES, UNITS

DOMAINS = "target,ranges,category\nT0001,D1: 5-30,TBM\nT0001,D2: 41-60,TBM/FM\n"
GROUPS = "group,name\n220,Fold-Server\n"


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_lists_give_the_same_target_in_any_order(loader, order):
    files = [
        ("targets", ">T0001 Kinase, 3 residues;\nACD\n"),
        ("targets", "Target;Server Exp.;Human Exp.;Type;Description\n"
         "t0001;2020-05-22;2020-06-09;Server only;Kinase &amp; tag 2xyz <em>Late</em>\n"),
        ("domains", "target,type,domains,pdb\nT0001,Serveronly,Canceled,1abc\n"),
    ]  # fmt: skip
    for index in order:
        loader.load(*files[index])
    assert loader.rows("select * exclude (target_id, experiment_id) from target") == [
        ("T0001", "ACD", "server_only", True, date(2020, 5, 22), "1abc", "Kinase & tag 2xyz Late")
    ]


def test_a_changed_sequence_needs_replace_and_clears_computed_scores(loader):
    loader.load("targets", ">T0001\nACD\n")
    loader.load("scores", "model,gdt_ts\nT0001TS001_1,50\n")
    Study(loader.connection).add("scoring_run", run_id=1, method="gdt", version=1, parameters="{}")
    loader.connection.execute(
        "insert into score select * replace (1 as run_id, null as source_id) from score"
    )
    assert "line 1: sequence is 'ACE' but 'ACD' is stored" in loader.reasons(
        "targets", ">T0001\nACE\n>B\nAA\n"
    )
    assert loader.rows("select sequence from target") == [("AA",), ("ACD",)]
    assert loader.rows("select count(*) from score") == [(2,)]
    loader.load("targets", ">T0001\nACE\n", replace=True)
    assert loader.rows("select run_id from score") == [(None,)]
    assert loader.rows("from rejection") == []


def test_replace_does_not_choose_between_rows_of_one_load(loader):
    assert "an earlier row gives" in loader.reasons("targets", ">A\nACD\n>A\nACE\n", replace=True)


@pytest.mark.parametrize("trims_first", [True, False])
def test_units_follow_from_domains_and_trims(loader, trims_first):
    trims = (
        "target,domain,ranges,reason\nT0001,,1-6,Disordered\nT0001,,31-33,contact\nT0001,2,61-62,contact\n"
    )
    for step in sorted([("domains", DOMAINS), ("trims", trims)], reverse=trims_first):
        loader.load(*step)
    assert loader.rows(UNITS) == [
        ("T0001-D1", "7-30", False),
        ("T0001-D1-ordered", "7-33", True),
        ("T0001-D1-untrimmed", "1-33", False),
        ("T0001-D2", "41-60", False),
        ("T0001-D2-untrimmed", "41-62", True),
    ]


def test_an_untrimmed_unit_takes_nothing_from_its_neighbour(loader):
    loader.load("domains", DOMAINS)
    loader.load("trims", "target,ranges,reason\nT0001,29-42,disorder\n")
    assert [row[1:] for row in loader.rows(UNITS)] == [
        ("5-28", True),
        ("5-40", False),
        ("43-60", True),
        ("31-60", False),
    ]


def test_redefining_keeps_ids_and_imported_scores_and_drops_what_is_stale(loader):
    loader.load("domains", DOMAINS)
    loader.load("trims", "unit,ranges\nT0001-D1,1-4\n")
    loader.load("unit_sets", "set,unit\nmine,T0001-D1-untrimmed\n")
    loader.load("scores", "model,gdt_ts\nT0001TS001_1-D1,50\nT0001TS001_1-D2,60\n")
    loader.connection.execute(
        "insert into score select * replace (1 as run_id, null as source_id) from score"
    )
    ids = loader.rows("select unit_id, name from unit where kind = 'domain'")
    changed = "target,ranges\nT0001,D2: 41-59\n"
    assert "use --replace" in loader.reasons("domains", changed)
    assert "T0001-D2 has new ranges" in loader.load("domains", changed, replace=True).notes[0]
    assert loader.rows("select value, run_id from score") == [(50, 1), (50, None), (60, None)]
    assert loader.rows("select category from domain") == [("FM/TBM",), ("TBM",)]
    loader.load("trims", "unit,ranges\nT0001-D2,60\n", replace=True)
    assert [row[0] for row in loader.rows(UNITS)] == ["T0001-D1", "T0001-D2", "T0001-D2-untrimmed"]
    assert loader.rows("select unit_id, name from unit where kind = 'domain'") == ids
    assert loader.rows("from unit_set_member") == []


def test_a_trim_may_not_empty_a_domain(loader):
    loader.load("domains", DOMAINS)
    assert "leave nothing of T0001-D2" in loader.reasons("trims", "target,ranges\nT0001,41-60\n")
    assert loader.rows("from residue_trim") == []


def load_under_both_names(loader, lddt):
    loader.load("scores", "model,gdt_ts,lddt\nT0001TS220_1,50,0.5\n")
    loader.load(
        "scores", f"target,model,lddt,rmsd\nT0001,fold-server_TS1,{lddt},2\nT0001,fold-server_TS2,0.4,3\n"
    )
    loader.load("assessor_ranks", "group,rank\nFold-Server,3\n")


def test_a_group_list_joins_a_name_to_its_number(loader):
    load_under_both_names(loader, 0.5)
    loader.connection.execute(
        "insert into model_segment select model_id, model_id, 1, null, 'AL', null, 1 from model"
    )
    loader.load("groups", GROUPS, servers=True)
    assert loader.rows("select code, name, is_server from predictor_group") == [("220", "Fold-Server", True)]
    assert [row[2:] for row in loader.rows(SCORES)] == [
        (1, "gdt_ts", 50),
        (1, "lddt", 0.5),
        (1, "rmsd", 2),
        (2, "lddt", 0.4),
        (2, "rmsd", 3),
    ]
    assert loader.rows("select model_number from model_segment left join model using (model_id)") == [
        (1,),
        (2,),
    ]
    assert loader.rows("select code, rank from assessor_rank join predictor_group using (group_id)") == [
        ("220", 3)
    ]


def test_groups_that_disagree_are_not_joined(loader):
    load_under_both_names(loader, 0.7)
    scores = loader.rows(SCORES)
    assert "different scores" in loader.reasons("groups", GROUPS)
    assert loader.rows(SCORES) == scores


def test_a_rerun_finishes_an_interrupted_join(loader, monkeypatch):
    load_under_both_names(loader, 0.5)
    with monkeypatch.context() as patch:
        patch.setattr("caspdb.ingest.loaders.groups.delete_joined_groups", lambda job: None)
        loader.load("groups", GROUPS)
    assert loader.rows("select count(*) from predictor_group") == [(2,)]
    loader.load("groups", GROUPS)
    assert loader.rows("select code from predictor_group") == [("220",)]


def test_a_late_entrant_is_not_joined_to_its_namesake(loader):
    loader.load("groups", "group,name\n001,Other\n")
    loader.connection.execute("insert into predictor_group values (9, 1, 'Fold-Server', null, null, true)")
    loader.load("groups", GROUPS)
    assert loader.rows("select code from predictor_group") == [("001",), ("220",), ("Fold-Server",)]


def test_names_stay_text(loader):
    loader.load("groups", "group\tname\n1\t=SUM(A1)\n2\t<script>\n3\t'; drop table model\n")
    assert loader.rows("select name from predictor_group") == [
        ("'; drop table model",),
        ("<script>",),
        ("=SUM(A1)",),
    ]


def test_another_rounding_does_not_keep_groups_apart(loader):
    load_under_both_names(loader, 0.504)
    loader.load("groups", GROUPS)
    assert loader.rows("select code from predictor_group") == [("220",)]


def test_one_file_loaded_under_both_names_is_kept_once(loader):
    load_under_both_names(loader, 0.5)
    loader.connection.execute(
        """insert into model_segment select model_id, model_id, 1, null, 'TS', model_id, 1 from model;
        insert into structure select model_id, 'A', 'G', [1], '', 'digest' || model_number from model"""
    )
    loader.load("groups", GROUPS)
    assert loader.rows("select digest from structure") == [("digest1",), ("digest2",)]
    assert loader.rows("select count(*) from model_segment join model using (model_id)") == [(2,)]
