"""Prior networks: what they add, how far they are trusted, and the files that hold them."""

import pickle

import grnwood as gw
import numpy as np
import pandas as pd
import pytest

MEASURED = [f"R{index}" for index in range(8)]
TARGETS = [f"G{index}" for index in range(400)]
FAST_OPTIONS = {"regulators": MEASURED, "trees": 4}


@pytest.fixture(scope="module")
def truth():
    """Only the transcripts of R6 and R7 follow their activity. AP1 and NFKB are not measured."""
    regulators = np.resize([*MEASURED, "AP1", "NFKB"], 400)
    return pd.DataFrame(
        {"TF": regulators, "target": TARGETS, "weight": 1 - 2 * (np.arange(400) % 30 > 19)}
    )


@pytest.fixture(scope="module")
def table(truth):
    random = np.random.default_rng(1)
    activities = pd.DataFrame(random.normal(size=(120, 10)), columns=truth.TF[:10])
    levels = activities[truth.TF].to_numpy() * truth.weight.to_numpy()
    table = pd.DataFrame(levels + random.normal(size=levels.shape), columns=TARGETS)
    table[MEASURED] = random.normal(size=(120, 8))
    table[["R6", "R7"]] = activities[["R6", "R7"]] + 0.3 * table[["R6", "R7"]]
    table["R5"] = 1.0
    return table


def get_best(edges, truth):
    return edges.groupby("target").first().loc[truth.target].set_axis(truth.index)


def test_unseen_genes_get_their_regulators_and_signs(table, truth):
    prior = truth[:300].query("TF != 'R7'")
    edges = gw.infer(table, prior=prior, **FAST_OPTIONS)
    unseen = truth[300:]
    best = get_best(edges, unseen)
    assert (best.TF == unseen.TF).mean() > 0.95
    assert (best.sign == unseen.weight).mean() > 0.95
    assert set(best.in_prior) == {0} and edges.in_prior.sum() == len(prior)
    assert "270 of 270 edges" in edges.attrs["summary"]
    assert "not measured: 'AP1', 'NFKB'" in edges.attrs["summary"]


def test_a_false_prior_edge_is_demoted_and_does_not_confirm_itself(table, truth):
    false_edges = truth[:40].assign(TF=np.roll(truth.TF[:40], 3))
    prior = pd.concat([truth[40:], false_edges])
    edges = gw.infer(table, prior=prior, shuffles=30, targets=TARGETS[:40], **FAST_OPTIONS)
    assert (truth.TF[:40] == get_best(edges, truth[:40]).TF).all()
    listed, new = edges.query("in_prior == 1"), edges.merge(truth[["TF", "target"]])
    assert listed.stability.mean() < 0.1 and (listed.fdr <= 0.05).sum() <= 2
    assert new.stability.mean() > 0.9 and (new.fdr <= 0.05).mean() > 0.9


def test_a_shuffled_prior_is_not_trusted(table, truth):
    prior = truth.assign(target=np.random.default_rng(2).permutation(TARGETS))
    options = FAST_OPTIONS | {"linear_weight": 1, "resamples": 0}
    edges = gw.infer(table, prior=prior, **options)
    assert "Trust in the prior: none" in edges.attrs["summary"]
    expected = gw.infer(table, **options).iloc[:400, :3]
    pd.testing.assert_frame_equal(edges.iloc[:400, :3], expected)


@pytest.mark.parametrize("method", ["auto", "genie3", "grnboost2", "fusion"])
def test_any_method_can_be_restricted_to_the_prior(table, method):
    prior = {"R6": ["G6", "G7"], "R7": ["G7", "G17"]}
    edges = gw.infer(table, prior=prior, prior_only=True, method=method, trees=20)
    pairs = set(zip(edges.TF, edges.target, strict=True))
    assert {("R6", "G6"), ("R7", "G7")} <= pairs
    assert all(target in prior[regulator] for regulator, target in pairs)
    with pytest.raises(gw.GrnwoodError, match="'prior-only' needs a prior"):
        gw.infer(table, prior_only=True, method=method)


def test_a_prior_is_kept_in_models_shards_checkpoints_and_pickles(table, truth, tmp_path):
    data = gw.Dataset(table, prior=truth[50:], regulators=MEASURED, targets=TARGETS[:30])
    expected = gw.infer(data, trees=4, checkpoint=tmp_path / "checkpoint")
    gw.train(pickle.loads(pickle.dumps(data)), trees=4).save(tmp_path / "model.grn")
    model = gw.Model.load(tmp_path / "model.grn")
    for shard in (1, 2):
        gw.Network.infer(data, trees=4, shard=f"{shard}/2").write(tmp_path / f"{shard}.tsv")
    merged = gw.Network.merge(gw.Network.read(tmp_path / f"{shard}.tsv") for shard in (1, 2))
    for edges in (model.score(), model.score(table), merged.to_frame()):
        pd.testing.assert_frame_equal(edges, expected)
    assert model.predict(table[:5]).shape == (5, 30)
    with pytest.raises(gw.DataError, match="prior"):
        gw.infer(data.prepare(prior=truth), trees=4, checkpoint=tmp_path / "checkpoint")


def test_every_form_of_a_prior_gives_the_same_network(table, truth, tmp_path, grnwood):
    prior = truth.assign(weight=1)
    matrix = pd.crosstab(prior.target, prior.TF)
    sets = prior.groupby("TF").target.agg(list).to_dict()
    prior.to_csv(tmp_path / "edges.csv", index=False)
    matrix.rename_axis(None).to_csv(tmp_path / "matrix.tsv.gz", sep="\t")
    matrix.T.to_csv(tmp_path / "transposed.csv")
    peaks = matrix.rename_axis("gene_short_name").reset_index().rename("peak{}".format)
    peaks.rename_axis("peak_id").to_csv(tmp_path / "peaks.csv")
    lines = ["\t".join([name, "", *genes]) + "\r\n" for name, genes in sets.items()]
    (tmp_path / "sets.gmt").write_text("".join(lines))
    options = FAST_OPTIONS | {"targets": TARGETS[:10], "resamples": 0}
    expected = gw.infer(table, prior=prior, **options)
    for form in [matrix, sets, peaks, *tmp_path.iterdir()]:
        pd.testing.assert_frame_equal(gw.infer(table, prior=form, **options), expected)
    table.to_csv(tmp_path / "cells.csv", index=False)
    arguments = ["--expression", "cells.csv", "--prior", "sets.gmt", "-o", "prepared"]
    grnwood("prepare", *arguments, cwd=tmp_path)
    actual = gw.infer(table, prior=tmp_path / "prepared/prior.tsv", **options)
    pd.testing.assert_frame_equal(actual, expected)


def test_a_prior_that_matches_nothing_shows_both_sides(table):
    with pytest.raises(gw.DataError, match=r"prior has 'ENSG1'; the data has 'G0'"):
        gw.infer(table, prior={"R0": ["ENSG1"]})


def test_evaluate_can_leave_out_the_prior():
    edges = pd.DataFrame({"TF": list("AAAB"), "target": list("BCDC"), "importance": [4, 3, 2, 1]})
    reference = pd.DataFrame({"TF": list("AAB"), "target": list("BDD")})
    result = gw.evaluate(edges, reference, prior={"A": ["B"], "B": ["D"]}, pairs="all")
    assert (result["pairs"], result["true_edges"], result["aupr"]) == (10, 1, 0.5)


def test_a_network_with_negative_scores_acts_as_its_table_does():
    cells, truth = gw.simulate(genes=60, regulator_count=4, cells=200)
    table = truth.to_frame()
    assert (table.importance < 0).any()
    restored = pickle.loads(pickle.dumps(cells.prepare(prior=truth)))
    expected = gw.infer(cells.prepare(prior=table), trees=4)
    pd.testing.assert_frame_equal(gw.infer(restored, trees=4), expected)
    for build in (gw.regulons, gw.modules):
        actual, expected = (
            build(edges, cells, repressing=True, min_genes=2).to_frame() for edges in (truth, table)
        )
        assert actual.regulon.str.contains("(-)", regex=False).any()
        pd.testing.assert_frame_equal(actual, expected)
