"""The closed sets of words that users choose from, for the API and the front ends alike."""

from typing import Literal

Orientation = Literal["positive", "negative", "neutral"]
Period = Literal["month", "quarter", "year"]
Step = Literal["week", Period]
PeriodSetting = Literal[Period, "auto"]
FileKind = Literal["reviews", "friends", "interests", "trust", "thesaurus", "judgements", "points"]
Method = Literal["best", "paper", "dp"]
Exported = Literal["opinions", "points", "features", "reviews"]
Priority = Literal["cost", "complaints"]
Metric = Literal["ndcg@10", "map", "r-precision", "p@10"]
Named = Literal["domain", "subject", "feature", "point", "person", "field", "segment", "rating"]
PointKind = Literal["problem", "request", "praise"]
Kind = Literal[PointKind, "other"]
Counted = Literal["points", "features"]
