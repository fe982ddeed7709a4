"""Figure → items."""

# Raise it when a change can alter an item: workspaces then write theirs again.
RULES_VERSION = 1
