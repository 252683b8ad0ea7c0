"""Each build writes the same bytes as the one with Debian's compiler and libraries."""

import pandas as pd
import pytest


def assert_tables_close(actual_directory, expected_directory):
    """Another glibc rounds exp, log and pow differently, so the last digits may differ."""
    paths = [*expected_directory.glob("*.tsv"), *expected_directory.glob("workflow/*.tsv")]
    assert paths
    for path in paths:
        actual = pd.read_table(actual_directory / path.relative_to(expected_directory))
        pd.testing.assert_frame_equal(actual, pd.read_table(path), rtol=1e-12, atol=0)


@pytest.fixture(scope="module")
def write_outputs(run, root, tmp_path_factory):
    def write(*command):
        directory = tmp_path_factory.mktemp("outputs")
        run(root / "bindings/packaging/write-outputs", directory, *command)
        return directory

    return write


@pytest.fixture(scope="module")
def expected_directory(write_outputs, git_prefix):
    directory = write_outputs(git_prefix / "bin/grnwood")
    assert (directory / "workflow/edges.tsv").stat().st_size > 0
    return directory


@pytest.mark.parametrize("package", ["wheel", "conda"])
def test_a_package(request, run, write_outputs, expected_directory, package):
    actual_directory = write_outputs(request.getfixturevalue(f"{package}_prefix") / "bin/grnwood")
    assert run("diff", "--recursive", "--brief", expected_directory, actual_directory) == ""


def test_the_wheel_on_glibc_2_28(run, root, write_outputs, expected_directory, wheel_prefix):
    toolchain = root / "build/wheel/toolchain"
    libraries = toolchain / "x86_64-conda-linux-gnu/sysroot/lib64"
    search_path = f"{libraries}:{toolchain}/lib"  # glibc's pthread_exit loads libgcc_s
    (program,) = wheel_prefix.glob("lib/*/site-packages/grnwood/native/bin/grnwood")
    loader = [libraries / "ld-2.28.so", "--inhibit-cache", "--library-path", search_path]
    assert f"{libraries}/libm.so.6" in run(*loader, "--list", program)
    assert_tables_close(write_outputs(*loader, program), expected_directory)


def test_aarch64(run, root):
    output = run(root / "bindings/packaging/test-aarch64")
    assert "output files are identical" in output
    assert "100% tests passed" in output
