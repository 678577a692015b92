"""Distant supervision: labelling text with the facts of a knowledge base."""
