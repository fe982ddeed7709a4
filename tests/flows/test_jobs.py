import pytest

from figmill.errors import UnreadablePaper
from figmill.flows import jobs
from figmill.records.files import MINERU
from figmill.settings import Limits, Settings


def test_a_paper_past_a_limit_is_refused_before_mineru_starts(example_papers, monkeypatch):
    monkeypatch.setattr(jobs.mineru, "run_mineru", lambda _: pytest.fail("MinerU was started"))
    with pytest.raises(UnreadablePaper, match="too_many_pages"):
        jobs.extract_one(min(example_papers.iterdir()), MINERU, Settings(limits=Limits(pages=2)), None)
