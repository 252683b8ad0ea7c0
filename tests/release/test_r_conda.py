"""The R package from conda, beside Seurat 5. Debian's R, which CI tests, has Seurat 4."""

from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def rscript(create_conda_environment):
    return create_conda_environment("r-grnwood", "r-seurat>=5", "r-testthat") / "bin/Rscript"


def test_the_testthat_suite(run, root, rscript, tmp_path):
    run("cp", "--recursive", root / "bindings/r/tests", tmp_path)
    assert "FAIL 0" in run(rscript, "testthat.R", cwd=tmp_path / "tests")


def test_the_workflow_on_a_file_and_on_seurat_5(run, rscript, data_directory):
    output = run(rscript, Path(__file__).with_name("seurat.R"), cwd=data_directory)
    assert output.split()[-3:] == ["TF0(+)", "TF1(+)", "TF2(+)"]
