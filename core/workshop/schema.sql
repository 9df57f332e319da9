-- Version 1 of the class records. Times are seconds since 1970.
CREATE TABLE IF NOT EXISTS classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, so a stale page cannot reach a new class
    title TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    key_digest TEXT NOT NULL UNIQUE,
    projector_key TEXT NOT NULL UNIQUE,
    exercises TEXT NOT NULL,  -- a JSON list of ids
    own_file BLOB NOT NULL,
    creator_digest TEXT NOT NULL,
    created REAL NOT NULL
);

-- A browser has a row for each class that it has joined, and one with no class for working alone.
CREATE TABLE IF NOT EXISTS learners (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    browser_digest TEXT NOT NULL,
    class_id INTEGER REFERENCES classes ON DELETE CASCADE,
    nickname TEXT NOT NULL,
    current INTEGER NOT NULL,  -- 1 for the row that the browser is working under
    active REAL NOT NULL
);
CREATE UNIQUE INDEX IF NOT EXISTS one_seat ON learners (browser_digest, ifnull(class_id, 0));
CREATE INDEX IF NOT EXISTS by_class ON learners (class_id, active);

CREATE TABLE IF NOT EXISTS progress (
    learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    outcome TEXT NOT NULL DEFAULT 'working' CHECK (outcome IN ('working', 'solved', 'mispredicted')),
    misses INTEGER NOT NULL DEFAULT 0,
    hints INTEGER NOT NULL DEFAULT 0,
    prediction TEXT,
    opened REAL NOT NULL,  -- most recently
    finished REAL,
    PRIMARY KEY (learner_id, exercise)
);
