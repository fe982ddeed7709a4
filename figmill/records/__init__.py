"""The records that the parts pass to each other."""
