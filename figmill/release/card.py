"""The dataset card."""

from collections import Counter

import yaml

from figmill import __version__
from figmill.records.summaries import Contents
from figmill.release.parquet import SPLIT, shard_name
from figmill.release.templating import licence_name, render
from figmill.settings import DatasetSettings


def dataset_card(contents: Contents, dataset: DatasetSettings) -> str:
    licences: Counter[str] = Counter()
    for credit in contents.credits:
        licences[licence_name(credit.licence)] += credit.items
    return render(
        "card.md.j2",
        front_matter=yaml.safe_dump(_front_matter(contents, dataset), sort_keys=False, allow_unicode=True),
        dataset=dataset,
        contents=contents,
        licences=(+licences).most_common(),
        version=__version__,
    )


def _front_matter(contents: Contents, dataset: DatasetSettings) -> dict[str, object]:
    configs = [
        {
            "config_name": task,
            "default": index == 0,
            "data_files": [
                {
                    "split": SPLIT,
                    "path": [shard_name(shard) for shard in contents.shards if shard.task == task],
                }
            ],
        }
        for index, task in enumerate(contents.counts)
    ]
    return {
        "pretty_name": " ".join(dataset.name.split()),
        # Each figure keeps the licence of its paper.
        "license": "other",
        "license_name": "per-paper",
        "task_categories": ["visual-question-answering", "multiple-choice"],
        "tags": ["figmill", "science", "figures"],
        "configs": configs,
    }
