"""Recoveries and habits as a person meets them: from transcripts, through the command line."""

import pytest


@pytest.fixture
def shop(home):
    return home.project("shop", {"CLAUDE.md": "# Shop\n", "web/package.json": "{}"})


def fail_then_pass(home, folder, failed, error, fixed, flagged=True):
    talk = home.transcript(folder).you("Check the cart, please")
    talk.shell(failed, error, error=flagged).shell(fixed, "done")


def test_a_silent_fix_in_two_conversations_is_one_proposal(home, shop):
    for _ in range(2):
        failed, error = "python -m pytest", "No module named pytest"
        fail_then_pass(home, shop, failed, error, "uv run python -m pytest")
    [proposal] = home.scanned()
    assert (proposal["category"], proposal["tier"]) == ("error_recovery", "project")
    quotes = [evidence["quote"] for evidence in proposal["evidence"]]
    assert quotes.count("uv run python -m pytest → ✓") == 2
    assert quotes.count("python -m pytest → No module named pytest") == 2


def test_a_call_that_cures_one_trouble_and_meets_another_gives_both(home, shop):
    talk = home.transcript(shop).you("Check the cart, please")
    talk.shell("python -m pytest", "zsh: command not found: python", error=True)
    talk.shell("python3 -m pytest", "No module named pytest", error=True).shell("uv run pytest")
    assert sorted(proposal["tier"] for proposal in home.scanned()) == ["project", "user"]


def test_a_failure_behind_a_pipe_counts(home, shop):
    error = "npm error enoent Could not read package.json"
    fail_then_pass(home, shop, "npm test 2>&1 | tail", error, "cd web && npm test", flagged=False)
    assert [proposal["text"] for proposal in home.scanned()] == [
        "Run `npm test` from `web`, not from the project's root"
    ]


def test_a_personal_path_becomes_relative(home, shop):
    home.write(shop / ".venv/bin/pytest", "")
    fail_then_pass(home, shop, "pytest", "sh: 1: pytest: not found", f"{shop}/.venv/bin/pytest")
    [proposal] = home.scanned()
    assert "`.venv/bin/pytest`" in proposal["text"]
    assert str(home.path) not in proposal["text"]


def test_only_the_changed_option_is_kept(home, shop):
    failed = "cloudctl deploy --header 'Authorization: Bearer made-up-0a1b2c3d4e5f6a7b8c9d'"
    error = 'Error: required flag "--account" not set'
    fail_then_pass(home, shop, failed, error, f"{failed} --account 123456789012")
    [proposal] = home.scanned()
    assert proposal["text"] == "Pass `--account` to `cloudctl deploy`; otherwise it fails"


def test_one_letter_of_several_passes_the_gate(home, shop):
    fail_then_pass(home, shop, "grep -oP x a", "grep: invalid option -- P", "grep -oE x a")
    assert [p["text"] for p in home.scanned()] == ["`grep` has no `-P` option here; use `-E`"]


def test_what_the_file_already_says_is_not_proposed(home, shop):
    home.write(shop / "CLAUDE.md", "# Shop\n\n- Tests: `uv run pytest`\n")
    fail_then_pass(home, shop, "pytest", "sh: 1: pytest: not found", "uv run pytest")
    assert home.scanned() == []


def test_a_routine_and_its_runner_are_one_proposal(home, shop):
    for _ in range(3):
        talk = home.transcript(shop).you("Round the total")
        talk.call("Edit", {"file_path": f"{shop}/cart.py"}).result("done")
        talk.shell("uv run ruff check . && uv run pytest -q").shell("git commit -am Round")
    assert [proposal["text"] for proposal in home.scanned()] == [
        "Before committing, run `uv run ruff check` and `uv run pytest`"
    ]


@pytest.mark.parametrize("missing", ["zsh: command not found: python", "bash: python: 未找到命令"])
def test_a_retry_that_failed_in_another_way_gets_no_tick(home, shop, missing):
    talk = home.transcript(shop).you("Check the cart, please")
    talk.shell("python load.py", missing, error=True)
    talk.shell("python3 load.py", "Traceback:\n  File load.py\nKeyError: 'price'", error=True)
    [proposal] = home.scanned()
    assert proposal["evidence"][1]["quote"] == "python3 load.py → ✗ KeyError: 'price'"
    assert proposal["reason"] == "This failed in 1 conversation."
