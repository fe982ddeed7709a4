"""The workspace: DuckDB, its migrations, and the files that are named by their content."""
