"""figmill turns scientific papers into figure benchmarks for vision-language models."""

import os

__version__ = "0.1.0"

# These libraries read their switches on import, so they are set before anything can import them.
os.environ.update(
    DO_NOT_TRACK="1",
    ORT_DISABLE_TELEMETRY="1",
    PREFECT_SERVER_ANALYTICS_ENABLED="false",
    PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY="false",
    PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS="false",
)
