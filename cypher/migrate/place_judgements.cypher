// From format 1: each judgement notes where its opinion is, so that it can be found again.
MATCH (judgement:Judgement)
MATCH (opinion:Opinion {id: judgement.opinion})
SET judgement += opinion {
  .sentence_start, .start, .end, .term, .orientation, .opinion_words, .opinion_word_starts
}
