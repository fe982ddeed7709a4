"""PDF → layout → sieve → figures, panels, context and metadata."""

# Raise this when a rule changes what is extracted, so that workspaces extract again.
RULES_VERSION: int = 1
