"""Queries that users write."""

from typing import Any

import duckdb

from figmill.errors import UsageError
from figmill.warehouse.database import Database


def run_query(database: Database, query: str) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The names of the columns, and the rows."""
    with database.sandbox() as session:
        try:
            statements = session.connection.extract_statements(query)
            if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
                raise UsageError("give one query that only reads, such as SELECT, DESCRIBE or SHOW TABLES")
            result = session.connection.execute(statements[0])
            return [column[0] for column in result.description], result.fetchall()
        except duckdb.Error as error:
            raise UsageError(str(error)) from None
