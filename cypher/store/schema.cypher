// The keys and indexes of a store. Each statement can be run again.
CREATE CONSTRAINT oprank_store IF NOT EXISTS FOR (n:OprankStore) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT oprank_lock IF NOT EXISTS FOR (n:OprankLock) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT oprank_domain IF NOT EXISTS FOR (n:Domain) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT oprank_subject IF NOT EXISTS FOR (n:Subject) REQUIRE (n.domain, n.name) IS UNIQUE;
CREATE CONSTRAINT oprank_review IF NOT EXISTS FOR (n:Review) REQUIRE (n.domain, n.key) IS UNIQUE;
CREATE CONSTRAINT oprank_opinion IF NOT EXISTS FOR (n:Opinion) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT oprank_feature IF NOT EXISTS FOR (n:Feature) REQUIRE (n.domain, n.name) IS UNIQUE;
CREATE CONSTRAINT oprank_point IF NOT EXISTS FOR (n:Point) REQUIRE (n.domain, n.name) IS UNIQUE;
CREATE CONSTRAINT oprank_term IF NOT EXISTS FOR (n:Term) REQUIRE (n.domain, n.text) IS UNIQUE;
CREATE CONSTRAINT oprank_candidate IF NOT EXISTS FOR (n:Candidate) REQUIRE (n.domain, n.text) IS UNIQUE;
CREATE CONSTRAINT oprank_indicator IF NOT EXISTS FOR (n:Indicator) REQUIRE (n.domain, n.kind, n.text) IS UNIQUE;
CREATE CONSTRAINT oprank_person IF NOT EXISTS FOR (n:Person) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT oprank_interest IF NOT EXISTS FOR (n:Interest) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT oprank_pack IF NOT EXISTS FOR (n:Pack) REQUIRE (n.domain, n.subject, n.part) IS UNIQUE;
CREATE INDEX oprank_person_name IF NOT EXISTS FOR (n:Person) ON (n.name);
CREATE INDEX oprank_review_text IF NOT EXISTS FOR (n:Review) ON (n.domain, n.text_key);
CREATE INDEX oprank_review_id IF NOT EXISTS FOR (n:Review) ON (n.domain, n.id_key);
CREATE INDEX oprank_review_number IF NOT EXISTS FOR (n:Review) ON (n.number);
CREATE INDEX oprank_corrected IF NOT EXISTS FOR (n:Corrected) ON (n.id);
CREATE INDEX oprank_judgement IF NOT EXISTS FOR (n:Judgement) ON (n.opinion);
CREATE INDEX oprank_feature_score IF NOT EXISTS FOR (n:Feature) ON (n.domain, n.score);
CREATE FULLTEXT INDEX oprank_opinion_words IF NOT EXISTS FOR (n:Opinion) ON EACH [n.sentence]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
CREATE FULLTEXT INDEX oprank_review_words IF NOT EXISTS FOR (n:Review) ON EACH [n.text]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
CALL db.awaitIndexes();
