// How many reviews were written each month, and their mean rating.
MATCH (review:Review) WHERE review.date IS NOT NULL
RETURN
  review.domain AS domain, date.truncate('month', review.date) AS month, count(*) AS reviews,
  round(avg(review.rating), 2) AS rating
ORDER BY domain, month
