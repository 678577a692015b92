"""Measures of predicted relations against gold ones."""
