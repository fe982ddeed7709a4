"""Item → verdict."""

# Raise it when a change can alter a verdict: workspaces then check their items again.
RULES_VERSION = 1
