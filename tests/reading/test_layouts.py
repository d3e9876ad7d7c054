"""The layouts of exports that people bring, filled with model-written values.

A layout lists `name:kind` for each column. A kind in capitals is the role that it must get.
"""

import random

import pandas as pd
import pytest

from oprank import InputError
from oprank.reading.names import compile_name
from oprank.reading.reviews import read_reviews
from oprank.records.reading import ReadOptions
from oprank.records.review import spans_of
from stores import refused

ROWS = 24
PARTS = "lid handle spout cord filter switch base light".split()  # noqa: SIM905
STATES = "sturdy flimsy loud lovely awkward scratched quick slow".split()  # noqa: SIM905
SHAPES = [
    "The {} is {} and it came on day {}.",
    "I found its {} rather {} after {} weeks of use.",
    "My {} was {}, but for {} pounds who cares?",
    "We keep noticing how {1} that {0} gets, even {2} minutes in.",
]
PRODUCTS = ["Brewmax", "Steamo", "Boilwell"]


def prose(n, chance):
    return chance.choice(SHAPES).format(chance.choice(PARTS), chance.choice(STATES), n + 2)


KINDS = {
    "text": prose,
    "title": lambda n, c: f"{c.choice(STATES).title()} {c.choice(PARTS)} {n}",
    "author": lambda n, _: f"u{n * 7919:07x}",
    "author_name": lambda n, _: (
        f"{['Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo'][n % 6]} {PARTS[n % 7].title()}"
    ),
    "date": lambda n, _: f"2024-{n % 12 + 1:02}-{n + 1:02}",
    "edited": lambda n, _: f"2025-{n % 12 + 1:02}-{n + 1:02}",
    "subject": lambda n, _: PRODUCTS[n % 3],
    "rating": lambda n, _: str(n % 5 + 1),
    "helpful": lambda n, _: str(n % 7),
    "id": lambda n, _: f"r{n * 104729:09x}",
    "url": lambda n, _: f"https://example.org/r/{n}",
    "code": lambda n, _: str(1078 + n % 3),
    "number": lambda n, _: str(n * 13 % 90),
    "flag": lambda n, _: ("true", "false")[n % 2],
    "group": lambda n, _: ("Tops", "Bottoms")[n % 3 == 0],
    "mean": lambda n, _: ("4.4", "3.9", "4.1")[n % 3],
    "whole_mean": lambda n, _: ("4", "4.5", "3")[n % 3],
    "ago": lambda n, _: f"{n % 9 + 2} months ago",
    "reply": lambda n, _: f"Thank you for writing to us about order {n}, and we are sorry.",
    "blurb": lambda n, _: f"The {PRODUCTS[n % 3]} is a kettle for the modern kitchen.",
    "address": lambda n, _: f"{n} Mill Lane, North Quay, Leeds LS1 4AB, United Kingdom",
    "button": lambda n, _: "Continue reading" if n % 11 == 0 else "",
    "job": lambda n, _: f"{PARTS[n % 8].title()} fitter (Former Employee) - Leeds",
    "zero": lambda *_: "0",
    "empty": lambda *_: "",
}
LAYOUTS = """
Id:ID=number, ProductId:SUBJECT, UserId:AUTHOR, ProfileName:AUTHOR_NAME, HelpfulnessNumerator:HELPFUL, HelpfulnessDenominator:number, Score:RATING, Time:DATE, Summary:TITLE, Text:TEXT
marketplace:group, customer_id:AUTHOR, review_id:ID, product_id:code, product_parent:code, product_title:SUBJECT, star_rating:RATING, helpful_votes:HELPFUL, total_votes:number, verified_purchase:flag, review_headline:TITLE, review_body:TEXT, review_date:DATE
rating:RATING, title:TITLE, text:TEXT, asin:SUBJECT, parent_asin:code, user_id:AUTHOR, timestamp:DATE, helpful_vote:HELPFUL, verified_purchase:flag
review_id:ID, user_id:AUTHOR, business_id:SUBJECT, stars:RATING, useful:HELPFUL, funny:number, cool:number, text:TEXT, date:DATE
listing_id:SUBJECT, id:ID, date:DATE, reviewer_id:AUTHOR, reviewer_name:AUTHOR_NAME, comments:TEXT
Hotel_Address:address, Review_Date:DATE, Average_Score:mean, Hotel_Name:SUBJECT, Reviewer_Nationality:group, Positive_Review:TEXT, Negative_Review:TEXT, Review_Total_Negative_Word_Counts:number, Total_Number_of_Reviews:number, Reviewer_Score:RATING, days_since_review:number
Frock ID:SUBJECT=code, Age:number, Title:TITLE, Review Text:TEXT, Rating:RATING, Recommended IND:flag, Division Name:group, Class Name:group
uniqueID:number, drugName:SUBJECT, condition:group, review:TEXT, rating:RATING, date:DATE, usefulCount:HELPFUL
urlDrugName:SUBJECT, rating:RATING, effectiveness:group, benefitsReview:TEXT, sideEffectsReview:TEXT, commentsReview:TEXT
firm:SUBJECT, date_review:DATE, job_title:title, location:group, overall_rating:RATING, work_life_balance:rating, recommend:flag, headline:TITLE, pros:TEXT, cons:TEXT
company:SUBJECT, dates:empty, authorInfo:job, summary:TITLE, advice-to-mgmt:TEXT, pros:TEXT, cons:TEXT, overall-ratings:RATING, helpful-count:HELPFUL, link:URL
Product:SUBJECT, Overall:TEXT, Pros:TEXT, Cons:TEXT, Rating:RATING
Product:SUBJECT, General:TEXT, Pros:TEXT, Cons:TEXT
text:button, text 2:button, Pros:TEXT, Cons:TEXT
Reviewer:AUTHOR=author_name, Stars:RATING, What problems is it solving for you?:TEXT, What do you like best?:TEXT, What do you dislike?:TEXT
Package Name:SUBJECT, App Version Name:group, Device:group, Review Submit Date and Time:DATE, Review Last Update Date and Time:EDITED, Star Rating:RATING, Review Title:TITLE, Review Text:TEXT, Developer Reply Date and Time:edited, Developer Reply Text:reply, Review Link:URL
reviewId:ID, userName:AUTHOR=author_name, userImage:url, content:TEXT, score:RATING, thumbsUpCount:HELPFUL, at:DATE, replyContent:reply, repliedAt:edited, appId:SUBJECT
date:DATE, review:TEXT, rating:RATING, isEdited:flag, title:TITLE, userName:AUTHOR=author_name, developerResponse:reply
name:SUBJECT, reviews_link:blurb, rating:mean, review_id:ID, author_title:AUTHOR_NAME, author_id:AUTHOR, review_text:TEXT, owner_answer:reply, review_link:URL, review_rating:RATING, review_timestamp:DATE, review_likes:HELPFUL
place:SUBJECT, rating:whole_mean, stars:RATING, text:TEXT
place:SUBJECT, rating:mean, text:TEXT
title:SUBJECT, totalScore:mean, name:AUTHOR=author_name, text:TEXT, textTranslated:text, publishAt:ago, publishedAtDate:DATE, likesCount:HELPFUL, reviewId:ID, reviewUrl:URL, stars:RATING, responseFromOwnerText:reply, address:address
user:AUTHOR=author_name, date:ago, iso_date_of_visit:DATE, snippet:TEXT, rating:RATING
comment_ID:ID, product_SKU:SUBJECT, comment_author:AUTHOR=author_name, comment_date:DATE, comment_content:TEXT, comment_parent:zero, user_id:zero, rating:RATING
comment_post_ID:SUBJECT=code, comment_author:AUTHOR=author_name, comment_content:TEXT, comment_parent:zero
title:TITLE, body:TEXT, rating:RATING, review_date:DATE, reviewer_name:AUTHOR=author_name, product_handle:SUBJECT, reply:reply
Review Id:ID, Review Created (UTC):DATE, Review Consumer User Id:AUTHOR, Review Username:AUTHOR_NAME, Review Title:TITLE, Review Content:TEXT, Review Stars:RATING, Company Response:reply
tweet_id:ID, airline_sentiment:group, negativereason:group, airline:SUBJECT, name:AUTHOR=author_name, text:TEXT, tweet_created:DATE
airline_name:SUBJECT, link:URL, title:TITLE, author:AUTHOR=author_name, author_country:group, date:DATE, content:TEXT, overall_rating:RATING, seat_comfort_rating:number, recommended:flag
rotten_tomatoes_link:url, critic_name:AUTHOR=author_name, top_critic:flag, review_score:RATING, review_date:DATE, review_content:TEXT, movie_title:SUBJECT
app_id:code, app_name:SUBJECT, review_text:TEXT, review_score:RATING, review_votes:HELPFUL
author_id:AUTHOR, rating:RATING, is_recommended:flag, submission_time:DATE, review_text:TEXT, review_title:TITLE, skin_type:group, product_id:code, product_name:SUBJECT, brand_name:group
Review_ID:ID, Rating:RATING, Reviewer_Location:group, Review_Text:TEXT, Branch:subject
product_name:SUBJECT, description:blurb, review:TEXT
Restaurant:SUBJECT, Reviewer:AUTHOR=author_name, Review:TEXT, Rating:RATING, Metadata:group, Time:DATE
Ticket ID:id, Agent Name:subject, Satisfaction:RATING, Comment:TEXT, Created at:DATE
Timestamp:DATE, How would you rate us?:RATING, Any other comments?:TEXT
cleaned_review:TEXT, label:flag
review:TEXT, staff_feedback:TEXT, price:number
BENEFITSREVIEW:TEXT, COMMENTSREVIEW:TEXT, steam_id:AUTHOR, steam_appid:SUBJECT=code
CourseId:SUBJECT, Review:TEXT, Label:rating
reviews:TEXT, reviewers:empty, date_reviews:DATE, rating:RATING, course_id:SUBJECT
"""  # noqa: E501


def table_of(layout):
    chance, columns, expected = random.Random(0), {}, {}
    for column in layout.split(", "):
        name, _, kind = column.rpartition(":")
        role, _, values = kind.partition("=")
        columns[name] = [KINDS[values or role.lower()](n, chance) for n in range(ROWS)]
        if role.isupper():
            expected[role.lower()] = " + ".join(filter(None, [expected.get(role.lower()), name]))
    return pd.DataFrame(columns), expected


def reading_of(layout, **options):
    [reading] = read_reviews(table_of(layout)[0], ReadOptions(**options))
    return reading


@pytest.mark.parametrize("layout", LAYOUTS.strip().splitlines(), ids=lambda layout: layout[:30])
def test_each_column_gets_its_role(layout):
    frame, expected = table_of(layout)
    [reading] = read_reviews(frame)
    assert reading.columns == expected
    used = {name for names in expected.values() for name in names.split(" + ")}
    assert set(reading.unused) == {name for name in frame if any(frame[name])} - used


def test_pros_and_cons_are_remembered():
    layout = "Cons:text, Review:text, What do you like best?:text"
    frame, _ = table_of(layout)
    review = reading_of(layout).items[0]
    parts = {
        side: review.text[start:end] for side, start, end in spans_of(review.parts, review.text)
    }
    assert parts == dict(zip(["cons", "general", "pros"], frame.iloc[0], strict=True))


def test_prose_under_an_unknown_name_stops_the_load():
    with refused(InputError, "'review', 'q7'.*--column text="):
        reading_of("review:text, q7:text")
    assert reading_of("review:text, q7:text", columns={"text": "review"}).unused == ["q7"]


def test_a_cleaned_copy_of_the_text_is_not_read_twice():
    frame, _ = table_of("review:text")
    [reading] = read_reviews(frame.assign(review2=frame["review"].str.lower()))
    assert (reading.columns, reading.unused) == ({"text": "review"}, ["review2"])


def test_a_column_that_looks_like_the_missing_subject_or_date_is_pointed_out():
    notices = reading_of("review:text, Gizmo:subject, stay:date, left:edited").notices
    assert "Found no subject, but it may be in 'Gizmo'. If so, name it." in notices
    assert "Found no date, but it may be in 'stay', 'left'. If so, name it." in notices


def test_a_slip_in_the_names_is_caught_when_they_are_loaded():
    with pytest.raises(ValueError, match="no group 'reveiw'"):
        compile_name("[reveiw] date")
