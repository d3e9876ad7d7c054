"""Find the features people discuss in reviews, and rank their opinions for each reader."""
