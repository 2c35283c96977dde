from sqlite_utils import Database


def migrate(db: Database) -> None:
    # The large columns come last, so that reading the others does not page through them.
    # AUTOINCREMENT: a note's id is its revision, and saving it again gives it a higher one.
    db.execute(
        """CREATE TABLE notes (
            revision INTEGER PRIMARY KEY AUTOINCREMENT,
            path TEXT NOT NULL UNIQUE,
            stamp INTEGER NOT NULL,
            newest REAL NOT NULL,
            observed INTEGER NOT NULL DEFAULT 0,
            content BLOB NOT NULL
        )"""
    )
    notes = db.table("notes")
    notes.create_index(["path", "stamp"])
    notes.create_index(["observed"])
    notes.create_index(["newest"])
    db.create_table("passage_times", {"digest": int, "time": float}, pk="digest")
    db.execute(
        """CREATE VIRTUAL TABLE note_terms
        USING fts5(terms, tokenize = 'ascii', detail = none, columnsize = 0)"""
    )
