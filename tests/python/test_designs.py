"""Batches, covariates and pooled screens."""

from functools import partial

import anndata
import grnwood as gw
import numpy as np
import pandas as pd
import pytest

SAMPLE_COUNT = 360
REGULATORS = ["A", "B", "C", "D"]
FAST_OPTIONS = {"regulators": REGULATORS, "trees": 30}


def make_table(seed):
    values = np.random.default_rng(seed).normal(size=(SAMPLE_COUNT, 8))
    names = [f"cell{index}" for index in range(SAMPLE_COUNT)]
    return pd.DataFrame(values, names, [*REGULATORS, "W", "X", "Y", "Z"])


def get_edge(edges, regulator, target):
    return edges.set_index(["TF", "target"]).loc[regulator, target]


@pytest.fixture
def donors():
    """A regulates W. B and X differ between donors, and have nothing else in common."""
    table, batch = make_table(1), pd.Series(np.arange(SAMPLE_COUNT) % 3).map("donor{}".format)
    table["W"] += table.A
    table[["B", "X", "W"]] += 4.0 * (np.arange(SAMPLE_COUNT) % 3)[:, None]
    return table, batch.set_axis(table.index)


@pytest.mark.parametrize("method", ["auto", "genie3", "grnboost2"])
def test_batches_give_the_scores_of_centred_values(donors, method):
    table, batch = donors
    options = FAST_OPTIONS | {"method": method, "trees": 200, "targets": ["W", "X"]}
    assert get_edge(gw.infer(table, **options).head(2), "B", "X").importance > 0
    centred = table - table.groupby(batch).transform("mean")
    actual, expected = gw.infer(table, batch=batch, **options), gw.infer(centred, **options)
    assert tuple(actual.iloc[0, :2]) == ("A", "W")
    assert actual.importance[0] == pytest.approx(expected.importance[0], rel=0.2)


def test_a_model_applies_its_saved_batch_effects(donors, tmp_path):
    table, batch = donors
    gw.train(table, batch=batch, **FAST_OPTIONS).save(tmp_path / "model.grn")
    model = gw.Model.load(tmp_path / "model.grn")
    pd.testing.assert_frame_equal(model.score(table, batch=batch), model.score())
    expected = model.predict(table, batch=batch, quantity="change")
    assert abs(expected.X.groupby(batch).mean()).max() < 0.1
    actual = model.predict(table[:40], batch=batch[:40], quantity="change")
    pd.testing.assert_frame_equal(actual, expected[:40])
    assert "none of the model's batches: 360 samples" in model.predict(table).attrs["summary"]


def test_a_covariate_keeps_its_edges_and_explains_shared_ones(donors):
    table, batch = donors
    edges = gw.infer(table, covariates={"age": batch.str[-1].astype(float)}, **FAST_OPTIONS)
    assert list(edges.query("target == 'W'").TF[:2]) == ["age", "A"]
    assert get_edge(edges, "B", "X").importance < 0.05 * get_edge(edges, "age", "X").importance


def test_a_missing_covariate_is_not_reported_as_a_gene(donors):
    table, batch = donors
    counts = (10 * table.abs()).round()
    covariates = {"age": batch.str[-1].astype(float)}
    model = gw.train(counts, covariates=covariates, normalise=1000, **FAST_OPTIONS)
    with pytest.raises(gw.DataError, match="lacks the model's covariate 'age'"):
        model.predict(counts)


def test_a_batch_for_each_sample_is_refused(donors):
    with pytest.raises(gw.DataError, match="'batch' has 360 values for 360 samples"):
        gw.infer(donors[0], batch=donors[0].index)


@pytest.fixture
def screen():
    """No transcript falls. A activates W, B represses X, and the unmeasured U activates Y."""
    table = make_table(2)
    labels = ["safe", "", "A", "B", "U", "C", "A+C", "U+B", "safe"] * (SAMPLE_COUNT // 9)
    guides = pd.Series(labels, table.index)
    for gene, target, shift in [("A", "W", -2), ("B", "X", 2), ("U", "Y", -2)]:
        table.loc[guides.str.contains(gene), target] += shift
    return table, guides


def test_a_screen_gives_direction_and_sign(screen):
    table, guides = screen
    edges = gw.infer(table, guides=guides, control="safe", max_fdr=0.05, **FAST_OPTIONS)
    assert set(edges[["TF", "target", "sign"]].itertuples(index=False, name=None)) == {
        ("A", "W", 1),
        ("B", "X", -1),
        ("U", "Y", 1),
    }
    assert edges.stability.min() >= 0.9
    assert "4 perturbed genes and 120 control samples; not measured: 'U'" in edges.attrs["summary"]


def test_a_screen_is_the_same_from_files_and_columns(screen, grnwood, tmp_path):
    table, guides = screen
    annotations = pd.DataFrame({"perturbation": guides, "donor": np.arange(SAMPLE_COUNT) % 2})
    cells = anndata.AnnData(table, obs=annotations)
    cells.write_h5ad(tmp_path / "cells.h5ad")
    table.rename_axis("cell").to_csv(tmp_path / "cells.csv")
    annotations[::-1].to_csv(tmp_path / "samples.csv")
    expected = gw.infer(cells, guides="perturbation", batch="donor", control="safe", trees=5)
    for inputs in (
        "--expression cells.h5ad --guides perturbation --batch donor",
        "--expression cells.csv --guides samples.csv --batch samples.csv",
    ):
        arguments = [*inputs.split(), "--control", "safe", "--trees", 5, "-o", "edges.tsv"]
        grnwood("infer", *arguments, cwd=tmp_path)
        actual = pd.read_csv(tmp_path / "edges.tsv", sep="\t")
        np.testing.assert_allclose(actual.importance, expected.importance)


def test_a_screens_model_applies_to_cells_without_guides(screen):
    table, guides = screen
    model = gw.train(table, guides=guides, control="safe", **FAST_OPTIONS)
    pd.testing.assert_frame_equal(model.score(table, guides=guides), model.score())
    perturbed = model.predict(table, guides=guides).Y[guides == "U"].mean()
    assert perturbed < model.predict(table).Y.mean() - 0.5


def test_a_control_must_be_a_label_and_reach_the_run(screen):
    table, guides = screen
    with pytest.raises(gw.DataError, match="'saef', which is not among the guides"):
        gw.infer(table, guides=guides, control="saef")
    with pytest.raises(TypeError, match="control is not an option of the group 'input'"):
        gw.Dataset(table, guides=guides, control="safe")


STEPS = np.tile(np.arange(16), 4)
PSEUDOTIME = {"pseudotime": STEPS + np.arange(64) / 100}
SERIES = {"time": STEPS, "series": np.repeat(np.arange(4), 16)}


def infer_with_labels(data):
    labels = gw.label(data, counts=False)
    return gw.infer(data, labels=labels, method="sign-guided", trees=20, counts=False)


@pytest.mark.parametrize(
    ("design", "analyse"),
    [
        (PSEUDOTIME, lambda data: gw.label(data, counts=False).to_frame()),
        (PSEUDOTIME, infer_with_labels),
        ({}, gw.mic_table),
        *[
            (design, partial(gw.infer, method=method, trees=20, counts=False))
            for design, methods in [
                (PSEUDOTIME, ["auto", "sign-guided"]),
                (SERIES, ["auto", "ode-forest", "dyngenie3", "fusion", "genie3", "grnboost2"]),
            ]
            for method in methods
        ],
    ],
)
def test_a_batch_acts_as_subtracting_its_means_does(design, analyse):
    """Integer values and 32 samples a batch make the subtraction exact."""
    random = np.random.default_rng(0)
    batch = np.repeat(["a", "b"], 32)
    values = 100 + random.integers(0, 8, (64, 5)) + np.outer(STEPS, [1, -1, 2, 0, 1])
    table = pd.DataFrame(values + np.outer(batch == "b", [40, -30, 0, 20, -50]), dtype=float)
    table = table.add_prefix("G")
    # The first gene decides the order of the samples, so the correction must not change it.
    table["G0"] = 100.0 + np.tile(random.permutation(32), 2) * 2 + np.r_[[0, 1] * 16, [1, 0] * 16]
    corrected = table - table.groupby(batch).transform("mean") + table.mean()
    pd.testing.assert_frame_equal(
        analyse(gw.Dataset(table, batch=batch, **design)), analyse(gw.Dataset(corrected, **design))
    )
