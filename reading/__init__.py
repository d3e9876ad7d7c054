"""Files to reviews, people and judgements."""
