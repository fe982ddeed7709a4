import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from examples.make_papers import write_papers
from tests.commands import figmill

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# No test may find the developer's own Prefect server or dataset cache, or reach the Hub.
HOME = Path(tempfile.mkdtemp(prefix="figmill-tests-"))
for name in [name for name in os.environ if name.startswith("PREFECT_API_") or name == "PREFECT_PROFILE"]:
    del os.environ[name]
os.environ.update(PREFECT_HOME=str(HOME / "prefect"), HF_HOME=str(HOME / "hub"), HF_HUB_OFFLINE="1")


def pytest_unconfigure():
    shutil.rmtree(HOME, ignore_errors=True)


@pytest.fixture(scope="session")
def example_papers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    write_papers(folder)
    return folder


@pytest.fixture
def papers(example_papers, tmp_path):
    """The example papers, in a folder that a test may change."""
    return Path(shutil.copytree(example_papers, tmp_path / "papers"))


@pytest.fixture(scope="session")
def built(example_papers, tmp_path_factory):
    """A workspace of the example papers, for tests that only read it."""
    root = tmp_path_factory.mktemp("built") / "workspace"
    figmill("build", example_papers, "-w", root, "--no-prefect")
    return root


@pytest.fixture
def workspace(built, tmp_path):
    """That workspace moved to another place, for tests that change it."""
    return Path(shutil.copytree(built, tmp_path / "workspace"))
