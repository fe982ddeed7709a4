"""Items → parquet, dataset card and preview."""
