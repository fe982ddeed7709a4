"""Ways to make a caption false that its picture can refute and its words do not betray."""
