"""Wording and vocabulary: question templates and domain packs."""
