from sqlite_utils import Database


def migrate(db: Database) -> None:
    # AUTOINCREMENT: an id that a person has seen never comes to mean another proposal.
    db.execute(
        """CREATE TABLE proposals (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            key TEXT NOT NULL UNIQUE,
            status TEXT NOT NULL,
            project TEXT,
            rank INTEGER NOT NULL,
            proposal BLOB NOT NULL
        )"""
    )
    db.table("proposals").create_index(["status", "rank"])
    db.create_table(
        "receipts",
        {
            "id": int,
            "proposal": int,
            "path": str,
            "state": str,
            "time": float,
            "change": bytes,
            "before": str,
            "after": str,
        },
        pk="id",
    ).create_index(["proposal"])
