from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.create_table(
        "rule_dates", {"rule": str, "project": str, "seen": float, "committed": float}, pk="rule"
    )
    db.create_table(
        "follow_ups",
        {"conversation": str, "part": str, "stamp": str, "found": bytes},
        pk=("conversation", "part"),
    )
