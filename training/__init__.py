"""Rebuilds the opinion tagger's weights: `python -m training --help`."""
