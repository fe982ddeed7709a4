"""PDF → layout → sieve → figures, panels, context and metadata."""
