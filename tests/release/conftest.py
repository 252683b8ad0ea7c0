"""Builds each package with its script, and installs it in an empty environment."""

import os
import subprocess
import sys

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

GROUP_COUNT = 3
TARGET_COUNT = 20
HOST_PACKAGES = ["scanpy", "h5py", "protobuf", "pyarrow"]
# micromamba would otherwise trust only the certificates in its own prefix.
SYSTEM_CA_BUNDLE = "/etc/ssl/certs/ca-certificates.crt"


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """Runs a program outside the checkout, without the variables that point into it."""
    excluded = {"GRNWOOD_LIBRARY_DIR", "LD_LIBRARY_PATH", "PYTHONPATH"}
    inherited = {key: value for key, value in os.environ.items() if key not in excluded}
    default_directory = tmp_path_factory.mktemp("outside")

    def run_program(*arguments, cwd=default_directory):
        result = subprocess.run(
            list(map(str, arguments)), capture_output=True, text=True, env=inherited, cwd=cwd
        )
        assert result.returncode == 0, (result.stdout + result.stderr)[-10_000:]
        return result.stdout

    return run_program


@pytest.fixture(scope="session")
def wheel_path(run, root):
    run(root / "bindings/packaging/build-wheel")
    (path,) = (root / "build/wheel/dist").glob("*.whl")
    return path


@pytest.fixture(scope="session")
def create_venv(run, tmp_path_factory):
    def create(name, requirement):
        prefix = tmp_path_factory.mktemp(name)
        run(sys.executable, "-m", "venv", prefix)
        run(prefix / "bin/pip", "install", "--no-compile", requirement, *HOST_PACKAGES)
        return prefix

    return create


@pytest.fixture(scope="session")
def wheel_prefix(create_venv, wheel_path):
    return create_venv("wheel", wheel_path)


@pytest.fixture(scope="session")
def git_prefix(create_venv, root):
    """The last commit, compiled with Debian's compiler and libraries."""
    return create_venv("git", f"git+{root.as_uri()}")


@pytest.fixture(scope="session")
def create_conda_environment(run, root, tmp_path_factory):
    run(root / "bindings/packaging/build-conda")
    channel = (root / "build/conda/channel").as_uri()

    def create(local_package, *other_packages):
        prefix = tmp_path_factory.mktemp("conda") / "environment"
        run(
            *(root / "build/conda/tools/bin/micromamba", "create", "--yes", "--prefix", prefix),
            *("--override-channels", "--channel", channel, "--channel", "conda-forge"),
            *("--ssl-verify", SYSTEM_CA_BUNDLE),
            *(f"{channel}::{local_package}", *other_packages),
        )
        return prefix

    return create


@pytest.fixture(scope="session")
def conda_prefix(create_conda_environment):
    return create_conda_environment("grnwood", *HOST_PACKAGES)


@pytest.fixture(scope="session", params=["wheel", "conda", "git"])
def prefix(request):
    return request.getfixturevalue(f"{request.param}_prefix")


@pytest.fixture
def data_directory(tmp_path):
    """Counts in which each group of cells expresses one regulator and its targets."""
    random = np.random.default_rng(0)
    groups = np.arange(300) % GROUP_COUNT
    regulators = [f"TF{group}" for group in range(GROUP_COUNT)]
    genes = regulators + [f"G{index}" for index in range(200 - GROUP_COUNT)]
    rates = np.ones((len(groups), len(genes)))
    for group in range(GROUP_COUNT):
        first_target = GROUP_COUNT + group * TARGET_COUNT
        columns = [group, *range(first_target, first_target + TARGET_COUNT)]
        rates[np.ix_(groups == group, columns)] = 8
    adata = anndata.AnnData(sparse.csr_matrix(random.poisson(rates).astype(np.float32)))
    adata.var_names = genes
    adata.obs["cell_type"] = pd.Categorical([f"type{group}" for group in groups])
    adata.write_h5ad(tmp_path / "cells.h5ad", compression="gzip")
    (tmp_path / "regulators.txt").write_text("\n".join(regulators))
    return tmp_path
