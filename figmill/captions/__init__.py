"""What a caption says of its figure's panels. Plain text in, plain text out."""

from figmill.captions.marks import PanelMark, find_marks, panel_labels
from figmill.captions.parts import sub_captions

__all__ = ["PanelMark", "find_marks", "panel_labels", "sub_captions"]
