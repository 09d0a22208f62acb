"""What is done to expression between reading it and any method."""
