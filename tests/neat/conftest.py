import pytest


@pytest.fixture
def commit(home):
    def commit(root, files, message="Change"):
        for name, text in files.items():
            if text is None:
                (root / name).unlink()
            else:
                home.write(root / name, text)
        home.git(root, "add", "-A")
        home.git(root, "commit", "-qm", message)

    return commit


@pytest.fixture
def approve_all(home):
    def approve_all(report):
        ids = dict.fromkeys(f["proposal"] for f in report["findings"] if not f["advice"])
        return home.json("approve", *ids)

    return approve_all
