from sqlite_utils import Database


def migrate(db: Database) -> None:
    columns = {"ref": str, "kind": str, "source": str, "time": float}
    verdict = {"judged": int, "thorough": int, "sightings": bytes}
    readings = db.create_table("readings", columns | verdict, pk="ref")
    readings.create_index(["source"])
    readings.create_index(["kind"])
