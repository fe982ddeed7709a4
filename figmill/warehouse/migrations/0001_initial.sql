-- `facts` is only ever appended to. The views derive today's state from it.
-- No foreign keys or indexes: in DuckDB they block later migrations.
CREATE SCHEMA facts;

CREATE TABLE facts.migrations (number INTEGER NOT NULL, applied_at TIMESTAMPTZ DEFAULT now());

CREATE SEQUENCE facts.moment;

CREATE TABLE facts.files (
    path VARCHAR NOT NULL,
    size BIGINT NOT NULL,
    modified_ns BIGINT NOT NULL,
    paper_id VARCHAR,
    reason VARCHAR,
    detail VARCHAR,
    gone BOOLEAN NOT NULL,
    moment BIGINT DEFAULT nextval('facts.moment')
);

-- `number` is the order of arrival: the first of two duplicates counts, and shards fill in this order.
CREATE TABLE facts.papers (
    id VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    source VARCHAR NOT NULL,
    added_at TIMESTAMPTZ DEFAULT now()
);

CREATE TABLE facts.layout_choices (
    paper_id VARCHAR NOT NULL,
    layout VARCHAR NOT NULL,
    moment BIGINT DEFAULT nextval('facts.moment')
);

-- A stage's fingerprint covers its rules, its settings and those of every stage before it.
CREATE TABLE facts.fingerprints (
    stage VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    moment BIGINT DEFAULT nextval('facts.moment')
);

-- Written in the same transaction as the output that it vouches for.
CREATE TABLE facts.finished (
    stage VARCHAR NOT NULL,
    paper_id VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    finished_at TIMESTAMPTZ DEFAULT now()
);

CREATE TABLE facts.failures (
    paper_id VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    limits VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    detail VARCHAR NOT NULL,
    moment BIGINT DEFAULT nextval('facts.moment')
);

-- Papers with the same `work` are duplicates.
CREATE TABLE facts.extractions (
    paper_id VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    work VARCHAR NOT NULL,
    doi VARCHAR,
    title VARCHAR,
    authors VARCHAR[],
    published VARCHAR,
    licence VARCHAR,
    pages INTEGER NOT NULL,
    supplement BOOLEAN NOT NULL,
    sieve VARCHAR[] NOT NULL
);

CREATE TABLE facts.layouts (paper_id VARCHAR NOT NULL, fingerprint VARCHAR NOT NULL, layout JSON NOT NULL);

CREATE TABLE facts.figures (
    id VARCHAR NOT NULL,
    paper_id VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    label VARCHAR NOT NULL,
    page INTEGER NOT NULL,
    bbox DOUBLE[] NOT NULL,
    caption VARCHAR NOT NULL,
    mentions VARCHAR[] NOT NULL,
    image VARCHAR,
    panels STRUCT(label VARCHAR, bbox DOUBLE[], caption VARCHAR, masked_image VARCHAR)[] NOT NULL,
    printed_text VARCHAR NOT NULL,
    third_party BOOLEAN NOT NULL,
    continued BOOLEAN NOT NULL,
    richness INTEGER,
    photographic BOOLEAN
);

CREATE TABLE facts.missing_figures (
    paper_id VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    label VARCHAR NOT NULL,
    page INTEGER,
    reason VARCHAR NOT NULL
);

-- One row a figure and recipe: the item that was made, or why none was.
CREATE TABLE facts.attempts (
    paper_id VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    figure_id VARCHAR NOT NULL,
    recipe VARCHAR NOT NULL,
    item_id VARCHAR,
    reason VARCHAR
);

CREATE TABLE facts.items (
    id VARCHAR NOT NULL,
    paper_id VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    figure_id VARCHAR NOT NULL,
    task VARCHAR NOT NULL,
    recipe VARCHAR NOT NULL,
    images VARCHAR[] NOT NULL,
    question VARCHAR NOT NULL,
    options VARCHAR[] NOT NULL,
    answer VARCHAR[] NOT NULL,
    writer VARCHAR NOT NULL,
    evidence VARCHAR NOT NULL,
    panel VARCHAR,
    edits VARCHAR[] NOT NULL
);

-- `reason` is null where the item passed.
CREATE TABLE facts.verdicts (
    item_id VARCHAR NOT NULL,
    paper_id VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    reason VARCHAR
);

CREATE VIEW files AS
SELECT * EXCLUDE (moment) FROM facts.files
QUALIFY moment = max(moment) OVER (PARTITION BY path);

CREATE VIEW stages AS
SELECT stage, arg_max(fingerprint, moment) AS fingerprint FROM facts.fingerprints GROUP BY stage;

-- The fingerprint under which each stage's output for each paper counts today.
CREATE VIEW targets AS
WITH choices AS (SELECT paper_id, arg_max(layout, moment) AS layout FROM facts.layout_choices GROUP BY paper_id),
laid_out AS (
    SELECT id, number, coalesce(layout, 'builtin') AS layout
    FROM facts.papers LEFT JOIN choices ON paper_id = id
)
SELECT stage, id AS paper_id, number, layout, fingerprint || '/' || layout AS fingerprint
FROM laid_out, stages;

CREATE VIEW papers AS
WITH extracted AS (
    -- A paper whose file was overwritten yields to a later version of itself.
    SELECT e.*, first(paper_id) OVER (PARTITION BY work ORDER BY filed IS NULL, number) AS original
    FROM facts.extractions e JOIN targets USING (paper_id, fingerprint)
    LEFT JOIN (SELECT DISTINCT paper_id AS filed FROM files) ON filed = paper_id
    WHERE stage = 'extract'
),
failed AS (
    SELECT paper_id, arg_max(reason, moment) AS reason, arg_max(detail, moment) AS detail
    FROM facts.failures JOIN targets USING (paper_id, fingerprint) WHERE stage = 'extract'
    GROUP BY paper_id
)
SELECT
    p.id, p.number, p.source,
    CASE
        WHEN original = p.id THEN 'accepted'
        WHEN original IS NOT NULL THEN 'duplicate'
        WHEN f.reason IS NOT NULL THEN 'failed'
        ELSE 'pending'
    END AS status,
    CASE WHEN original IS NULL THEN f.reason END AS reason,
    CASE WHEN original IS NULL THEN f.detail END AS detail,
    nullif(original, p.id) AS duplicate_of,
    doi, title, authors, published, licence, pages, supplement, sieve, p.added_at
FROM facts.papers p
LEFT JOIN extracted e ON e.paper_id = p.id
LEFT JOIN failed f ON f.paper_id = p.id;

-- The targets of the papers that count, which are all that the views below show.
CREATE VIEW accepted_targets AS
SELECT t.* FROM targets t JOIN papers p ON p.id = t.paper_id WHERE p.status = 'accepted';

CREATE VIEW pages AS
SELECT id AS paper_id, generate_subscripts(sieve, 1) AS page, unnest(sieve) AS verdict
FROM papers WHERE status = 'accepted';

CREATE VIEW layouts AS
SELECT l.paper_id, l.layout
FROM facts.layouts l JOIN accepted_targets USING (paper_id, fingerprint) WHERE stage = 'extract';

CREATE VIEW figures AS
SELECT f.* EXCLUDE (fingerprint)
FROM facts.figures f JOIN accepted_targets USING (paper_id, fingerprint) WHERE stage = 'extract';

CREATE VIEW missing_figures AS
SELECT m.* EXCLUDE (fingerprint)
FROM facts.missing_figures m JOIN accepted_targets USING (paper_id, fingerprint) WHERE stage = 'extract';

CREATE VIEW attempts AS
SELECT a.* EXCLUDE (fingerprint)
FROM facts.attempts a JOIN accepted_targets USING (paper_id, fingerprint) WHERE stage = 'write';

CREATE VIEW items AS
WITH written AS (
    SELECT i.*, row_number() OVER (PARTITION BY i.id ORDER BY number, figure_id) > 1 AS repeated
    FROM facts.items i JOIN accepted_targets USING (paper_id, fingerprint) WHERE stage = 'write'
),
checked AS (
    SELECT item_id, paper_id, reason
    FROM facts.verdicts JOIN targets USING (paper_id, fingerprint) WHERE stage = 'check'
)
SELECT
    w.* EXCLUDE (fingerprint, repeated),
    CASE
        WHEN c.item_id IS NULL THEN 'unchecked'
        WHEN c.reason IS NULL AND NOT repeated THEN 'accepted'
        ELSE 'rejected'
    END AS status,
    coalesce(c.reason, CASE WHEN repeated THEN 'duplicate_item' END) AS reason
FROM written w LEFT JOIN checked c ON c.item_id = w.id AND c.paper_id = w.paper_id;
