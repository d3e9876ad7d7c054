// HITS over the indicator-feature graph of $domain, by power iteration (Zhang et al., 3.4).
// Scores start at 1 and are scaled to sum to 1 at each step. It stops once the authorities move by
// less than $tolerance in all, or after $most_steps. The graph is read once into lists of
// positions, which is several times faster than writing properties at every step.
CALL () {
  MATCH (candidate:Candidate {domain: $domain})
  WHERE candidate.text IS NOT NULL
  RETURN collect(candidate) AS candidates
}
CALL (candidates) {
  UNWIND range(0, size(candidates) - 1) AS c
  WITH c, candidates[c] AS candidate
  MATCH (candidate)<-[:INDICATES]-(indicator)
  WITH indicator, collect(c) AS indicated
  RETURN collect(indicator) AS indicators, collect(indicated) AS targets
}
CALL (candidates, targets) {
  CALL (candidates, targets) {
    UNWIND range(0, size(targets) - 1) AS i
    UNWIND targets[i] AS c
    RETURN c, i
    UNION ALL
    // So that a candidate without indicators keeps its place.
    UNWIND range(0, size(candidates) - 1) AS c
    RETURN c, null AS i
  }
  WITH c, collect(i) AS indicating
  ORDER BY c
  RETURN collect(indicating) AS sources
}
// `head([name IN [value] | ...])` is how an expression names a value.
WITH candidates, indicators, reduce(
  last = {authority: [c IN sources | 1.0], hub: [i IN targets | 1.0], change: 1.0, steps: 0},
  step IN range(1, $most_steps) |
  CASE WHEN last.change < $tolerance THEN last ELSE
    head([hub IN [last.hub] |
    head([sums IN [[row IN sources | reduce(sum = 0.0, i IN row | sum + hub[i])]] |
    head([total IN [reduce(sum = 0.0, value IN sums | sum + value)] |
    head([authority IN [[value IN sums | CASE total WHEN 0.0 THEN 0.0 ELSE value / total END]] |
    head([hub_sums IN [[row IN targets | reduce(sum = 0.0, c IN row | sum + authority[c])]] |
    head([hub_total IN [reduce(sum = 0.0, value IN hub_sums | sum + value)] |
    head([before IN [last.authority] | {
      authority: authority,
      hub: [value IN hub_sums | value / hub_total],
      change: reduce(sum = 0.0, c IN range(0, size(before) - 1) | sum + abs(authority[c] - before[c])),
      steps: step
    }])])])])])])])
  END
) AS result
WITH candidates, indicators, result.authority AS authority, result.hub AS hub,
  result.steps AS steps, result.change AS change
// Rounding hides the order in which floating-point sums were taken.
FOREACH (c IN range(0, size(candidates) - 1) |
  FOREACH (candidate IN [candidates[c]] | SET candidate.authority = round(authority[c] * 1e12) / 1e12)
)
FOREACH (i IN range(0, size(indicators) - 1) |
  FOREACH (indicator IN [indicators[i]] | SET indicator.hub = round(hub[i] * 1e12) / 1e12)
)
RETURN steps, change
