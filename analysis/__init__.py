"""Counts to findings: intervals, tests and false discovery control. No database."""
