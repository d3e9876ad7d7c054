"""Scores to an order. No database."""
