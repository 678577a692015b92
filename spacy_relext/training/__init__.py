"""Corpora, and gold annotation as the pipe learns from it."""
