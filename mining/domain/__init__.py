"""A domain's summed evidence to its features. No step here sees any text."""
