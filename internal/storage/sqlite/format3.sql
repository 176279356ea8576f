-- What format 3 adds to schema.sql.

-- Tells the campaign from any other, whatever its file is called.
ALTER TABLE campaign ADD COLUMN identity TEXT NOT NULL DEFAULT '';

-- The answers to invite and revoke, which make no entry, by their idempotency keys.
CREATE TABLE link_request (
    request_key TEXT PRIMARY KEY,
    -- A hash, since the command may hold a token.
    command     TEXT NOT NULL,
    answer      TEXT NOT NULL
) STRICT;
