from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.create_table("state", {"key": str, "value": bytes}, pk="key")
    db.create_table(
        "cursors",
        {"path": str, "stamp": str, "offset": int, "fingerprint": str, "state": bytes},
        pk="path",
    )
    db.create_table("skipped_lines", {"digest": str, "agent": str, "time": float}, pk="digest")
    db.create_table(
        "conversations",
        {
            "id": str,
            "agent": str,
            "cwd": str,
            "project": str,
            "headless": int,
            "started": float,
            "ended": float,
            "revision": int,
            "observed": int,
        },
        pk="id",
        defaults={"revision": 1, "observed": 0},
    ).create_index(["project", "headless", "ended"])  # conversations are counted from it alone
    place = {"ref": str, "conversation": str, "time": float, "position": int}
    words = {"text": str, "kind": str, "before": str, "after": str, "interrupted": int, "call": str}
    db.create_table("turns", place | words, pk="ref").create_index(["conversation"])
    request = {"kind": str, "tool": str, "subject": str, "cwd": str, "thread": str}
    result = {"outcome": str, "flagged": int, "output": str, "retry": int}
    calls = db.create_table("calls", place | request | result, pk="ref")
    calls.create_index(["conversation"])
    db.execute("CREATE INDEX idx_calls_failed ON calls (time) WHERE outcome = 'failed'")
    clues = db.create_table("clues", {"source": str, "rule": str, "clue": bytes})
    clues.create_index(["source"])
    clues.create_index(["rule"])
    db.create_table("conclusions", {"basis": str, "content": bytes})
    db.execute(
        "CREATE TRIGGER clue_deleted AFTER DELETE ON clues BEGIN DELETE FROM conclusions; END"
    )
