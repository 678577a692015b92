"""The networks, in PyTorch alone: nothing here knows spaCy."""
