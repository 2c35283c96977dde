"""The daemon drops old failures' output, and an upgrade draws every lesson afresh."""

import pytest

from revolved_store import removal, state

MISSING = {"en": "zsh: command not found: python", "zh": "bash: python: 未找到命令"}


def old_failure(home, error=MISSING["en"]):
    talk = home.transcript(home.project(), days_ago=200).you("Run the import.")
    talk.shell("python load.py", error, error=True).shell("python3 load.py", "12 rows")
    return talk.shell("make", "make: *** [all] Error 2", error=True)


def upgrade(home, talk, pruned_whole=False):
    talk.path.unlink()
    with home.workspace() as workspace, workspace.store.transaction():
        store = workspace.store
        assert removal.prune_output(store, workspace.now()) == 1
        if pruned_whole:  # as earlier releases did
            store.execute("UPDATE calls SET output = ''")
        state.delete(store, "rules")


@pytest.mark.parametrize("pruned_whole", [False, True])
@pytest.mark.parametrize("language", MISSING)
def test_a_proposal_outlives_its_transcript_and_an_upgrade(home, language, pruned_whole):
    talk = old_failure(home, MISSING[language])
    (before,) = home.scanned("--all")
    upgrade(home, talk, pruned_whole)
    assert home.scanned("--all") == [before]

    home.write(before["target"], f"# Rules\n\n- {before['text']}\n")
    assert home.scanned("--all") == []


def test_an_old_failure_still_counts_when_it_comes_again(home):
    talk = old_failure(home)
    assert home.scanned() == []
    upgrade(home, talk)
    home.transcript().you("Again.").shell("python a.py", MISSING["en"], True).shell("python3 a.py")
    (proposal,) = home.scanned()
    assert len(proposal["evidence"]) == 4


def test_a_failure_whose_output_is_gone_gives_no_other_lesson(home):
    for _ in range(3):
        talk = home.transcript(home.project(), days_ago=200).you("Run the tests.")
        talk.shell("npm test", "Error: connect ECONNREFUSED", True).shell("CI=1 npm test", "ok")
    home.run("scan")
    with home.workspace() as workspace, workspace.store.transaction():
        workspace.store.execute("UPDATE calls SET output = ''")
        state.delete(workspace.store, "rules")
    assert home.scanned("--all") == []
