-- The tables of formats 1 and 2, to which format3.sql adds. Nothing is ever deleted from entry: undo appends.

CREATE TABLE campaign (
    one      INTEGER PRIMARY KEY CHECK (one = 1),
    seed     TEXT    NOT NULL,
    -- The tops of two stacks that are threaded through entry.below; 0 is empty.
    undo_top INTEGER NOT NULL DEFAULT 0,
    redo_top INTEGER NOT NULL DEFAULT 0,
    -- Where the table was last served, for the links that invite makes.
    served   TEXT    NOT NULL DEFAULT ''
) STRICT;

-- The present state: clock, rules, roster, each character and so on, as JSON.
CREATE TABLE part (
    name TEXT PRIMARY KEY,
    data TEXT NOT NULL
) STRICT;

CREATE TABLE entry (
    number      INTEGER PRIMARY KEY,
    -- The command, who gave it, its dice and its explained changes.
    record      TEXT    NOT NULL,
    -- Every part that it touched, before and after.
    patch       TEXT    NOT NULL,
    -- For an undo or a redo, the command that it took back or put back.
    target      INTEGER NOT NULL,
    below       INTEGER NOT NULL,
    undone      INTEGER NOT NULL DEFAULT 0,
    request_key TEXT
) STRICT;

CREATE UNIQUE INDEX entry_by_request ON entry (request_key) WHERE request_key IS NOT NULL;

CREATE TABLE mention (
    character TEXT    NOT NULL,
    entry     INTEGER NOT NULL,
    PRIMARY KEY (character, entry)
) STRICT, WITHOUT ROWID;

-- Outside undo. character is '' for the GM.
CREATE TABLE invitation (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    hash      TEXT    NOT NULL UNIQUE,
    character TEXT    NOT NULL,
    created   TEXT    NOT NULL
) STRICT;

-- What the GM has been told once already.
CREATE TABLE notice (
    name TEXT PRIMARY KEY
) STRICT;
