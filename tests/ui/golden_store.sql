-- A store as version 1 wrote it. Never change this file.
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS shared (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, owner TEXT NOT NULL, digest TEXT NOT NULL,
    title TEXT NOT NULL, created TEXT NOT NULL DEFAULT CURRENT_DATE, body BLOB NOT NULL
);
PRAGMA user_version = 1;
COMMIT;
INSERT INTO shared VALUES ('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'table', '', '', 'a.csv', '2027-01-02',
  x'78daab56ca4bcc4d2d56b28a56aa50d251aa548ad5514acecf29cdcd0389451bea99ea18e919e898e819c4ea442be5e583d40095eb8098b160b5059920ed79a53939b5006d7f170c');
INSERT INTO shared VALUES ('bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', 'scene', '', '', 'A drawing', '2027-01-02',
  CAST('data=store&ref=aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa&seed=0&degree=1&standardize=1&penalty=l2&lambda=0.1&threshold=0.5&columns=eNqrVsrOzEspVrJSyitR0lEqyC_OLMksS1WyilaqTC1WitVRSi4tUbLKK83J0VEqSk1LLUrNSwZKWEXH1gIAYRYUVQ&v=1' AS BLOB));
