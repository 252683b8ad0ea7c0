"""What a user does after installing from the wheel, from conda or from a git URL."""

import anndata
import h5py
import numpy as np
import pandas as pd
import pytest

REGULONS = ["TF0(+)", "TF1(+)", "TF2(+)"]

PYTHON_WORKFLOW = """
import {modules}

regulators = open("regulators.txt").read().split()
# With conda, the library and h5py share one HDF5 library, and so its open files.
with h5py.File("cells.h5ad"):
    assert grnwood.read("cells.h5ad").shape == (300, 200)
adata = scanpy.read_h5ad("cells.h5ad")
scanpy.pp.pca(adata.copy(), n_comps=5)
result = grnwood.workflow(adata, regulators=regulators, groupby="cell_type")
adata.write_h5ad("result.h5ad")

model = grnwood.train(adata, regulators=regulators, method="genie3", trees=2)
assert grnwood.Model.from_bytes(model.to_bytes()).to_bytes() == model.to_bytes()
message = google.protobuf.wrappers_pb2.StringValue
assert message.FromString(message(value="gene").SerializeToString()).value == "gene"
print(*result.specificity.idxmax())
"""
HOST_MODULES = "scanpy, h5py, google.protobuf.wrappers_pb2, pyarrow"


def test_the_command_runs_the_workflow(run, prefix, data_directory):
    run(
        *(prefix / "bin/grnwood", "workflow", "--expression", "cells.h5ad"),
        *("--regulators", "regulators.txt", "--groups", "cell_type", "-o", "results"),
        cwd=data_directory,
    )
    specificity = pd.read_table(data_directory / "results/specificity.tsv", index_col=0)
    assert list(specificity.idxmax()) == REGULONS


@pytest.mark.parametrize(
    "modules", [f"grnwood, {HOST_MODULES}", f"{HOST_MODULES}, grnwood"], ids=["first", "last"]
)
def test_python_runs_the_workflow_in_either_import_order(run, prefix, data_directory, modules):
    script = PYTHON_WORKFLOW.format(modules=modules)
    assert run(prefix / "bin/python", "-c", script, cwd=data_directory).split() == REGULONS
    activity = anndata.read_h5ad(data_directory / "result.h5ad").obsm["grnwood_activity"]
    assert sorted(activity.columns) == REGULONS


@pytest.mark.parametrize("compression", ["lzf", "szip"])
def test_the_command_reads_hdf5_filters(run, prefix, data_directory, compression):
    with h5py.File(data_directory / "cells.h5ad", "r+") as file:
        expected = anndata.io.read_elem(file["X"]).toarray()
        del file["X"]
        file.create_dataset("X", data=expected, compression=compression)
    script = "import grnwood; grnwood.read('cells.h5ad').to_frame().to_csv('values.csv')"
    run(prefix / "bin/python", "-c", script, cwd=data_directory)
    np.testing.assert_array_equal(pd.read_csv(data_directory / "values.csv", index_col=0), expected)


def test_the_module_starts_the_command(run, prefix):
    version = run(prefix / "bin/python", "-c", "import grnwood; print(grnwood.__version__)")
    assert run(prefix / "bin/python", "-m", "grnwood", "--version") == f"grnwood {version}"


@pytest.mark.parametrize("compression", ["lz4", "zstd"])
def test_the_command_reads_feather_rankings(run, prefix, data_directory, compression):
    genes = anndata.read_h5ad(data_directory / "cells.h5ad").var_names
    motifs = [f"motif{index}" for index in range(100)]
    scores = pd.DataFrame(np.random.default_rng(0).uniform(size=(100, len(genes))), columns=genes)
    # Only TF0 has a motif, and that motif ranks its targets first.
    scores.loc[0, [f"G{index}" for index in range(20)]] -= 1
    rankings = (scores.rank(axis=1) - 1).astype(np.int16).assign(motifs=motifs)
    rankings.to_feather(data_directory / "rankings.feather", compression=compression)
    (data_directory / "motifs.tbl").write_text(
        "#motif_id\tgene_name\tmotif_similarity_qvalue\torthologous_identity\tdescription\n"
        "motif0\tTF0\t0\t1\tgene is directly annotated\n"
    )
    run(
        *(prefix / "bin/grnwood", "workflow", "--expression", "cells.h5ad"),
        *("--regulators", "regulators.txt", "--rankings", "rankings.feather"),
        *("--motifs", "motifs.tbl", "--rank-threshold", 100, "-o", "results"),
        cwd=data_directory,
    )
    activity = pd.read_table(data_directory / "results/activity.tsv", index_col=0)
    assert list(activity.columns) == ["TF0(+)"]
