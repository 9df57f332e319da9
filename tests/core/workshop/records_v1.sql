-- Records as version 1 wrote them. Every later version must open this file, so never edit it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE classes (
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
INSERT INTO "classes" VALUES(1,'Monday','9XTB3KPC','65e7652ba9c952c796bdf2a33c7411ee209da3cafabd19e9469e17300feea447','CdNcwnWQ485iJqItefvJVA','["regression-bold-steps", "regression-fifty-steps"]',X'','2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881',1.79908939669094252583e+09);
CREATE TABLE learners (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    browser_digest TEXT NOT NULL,
    class_id INTEGER REFERENCES classes ON DELETE CASCADE,
    nickname TEXT NOT NULL,
    current INTEGER NOT NULL,  -- 1 for the row that the browser is working under
    active REAL NOT NULL
);
INSERT INTO "learners" VALUES(1,'3c469e9d6c5875d37a43f353d4f88e61fcf812c66eee3457465a40b0da4153e0',1,'נועה',1,1.79908939681744885446e+09);
CREATE TABLE progress (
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
INSERT INTO "progress" VALUES(1,'regression-fifty-steps','solved',1,1,NULL,1.79908939676551389696e+09,1.7990893967974283695e+09);
INSERT INTO "progress" VALUES(1,'regression-bold-steps','mispredicted',0,0,'Arrive four times sooner',1.79908939681744885446e+09,1.79908939681744885446e+09);
CREATE UNIQUE INDEX one_seat ON learners (browser_digest, ifnull(class_id, 0));
CREATE INDEX by_class ON learners (class_id, active);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('learners',1);
COMMIT;
