from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute(
        """CREATE TABLE memory_outbox (
            id INTEGER PRIMARY KEY AUTOINCREMENT, proposal INTEGER NOT NULL, change BLOB NOT NULL
        )"""
    )
