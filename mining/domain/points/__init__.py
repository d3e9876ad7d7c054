"""A domain's opinions to its points."""
