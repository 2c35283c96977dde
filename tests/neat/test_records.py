"""A record of the past is never edited, whatever it is called."""

import json

import pytest

CODE = "one\ntwo\nthree\n"
MOVE = {"src/a.py": None, "lib/a.py": CODE}
PAGE = "team/misc/parser.md"
LINES = {"en": "Parsing: `src/a.py`\n", "zh": "解析：`src/a.py`\n"}
LINK = "[Parser](../team/misc/parser.md)\n"


def outcomes(home, path):
    findings = home.json("neat", path)["findings"]
    return [(f["line"], "advice" if f["advice"] else "edit") for f in findings]


@pytest.fixture
def aged(home, commit, monkeypatch):
    """A project in which the page may change on a later day, long before the code moves."""

    def aged(text, later=None, others=()):
        root = home.project(files={"src/a.py": CODE, PAGE: text, **dict(others)})
        monkeypatch.setitem(home.env, "GIT_AUTHOR_DATE", "2099-01-01T12:00:00")
        if later:
            commit(root, {PAGE: later})
        for _ in range(31):
            home.git(root, "commit", "-qm", "Work", "--allow-empty")
        commit(root, MOVE)
        return root

    return aged


@pytest.mark.parametrize("line", LINES.values(), ids=LINES)
@pytest.mark.parametrize(
    ("ending", "others", "expected"),
    [
        (None, {}, None),
        ("two\n", {}, None),
        (None, {"team/README.md": LINK}, "advice"),
        ("one\n\ntwo\n", {"team/README.md": LINK}, "advice"),  # only added to
        ("two\n", {"team/README.md": LINK}, "edit"),
        ("two\n", {"mkdocs.yml": "nav: [misc/parser.md]\n"}, "edit"),
        ("two\n", {"team/history.md": LINK}, None),
        (None, {"CLAUDE.md": f"Read `{PAGE}`.\n"}, "edit"),
    ],
)
def test_a_page_is_edited_only_if_it_shows_life(home, aged, line, ending, others, expected):
    root = aged(f"{line}\none\n", ending and f"{line}\n{ending}", others)
    assert outcomes(home, root) == ([(1, expected)] if expected else [])


def test_a_page_that_was_left_behind_gets_advice_when_asked_for(home, aged):
    assert outcomes(home, aged(LINES["en"]) / PAGE) == [(1, "advice")]


@pytest.mark.parametrize(
    "text",
    [
        "=== 3fa91c2: tidy the parser ===\nsrc/b.py\nsrc/a.py\n",
        "## 提交 3fa91c2\n\n- `src/a.py`\n",
        "Commit `3fa91c2` touches:\n\n- [the parser](src/a.py)\n",
        "| a | b |\n|-|-|\n| 3fa91c2 | `src/a.py` |\n",
        "- 2025-03-04: checked `src/a.py`\n",
        "- **2025年3月4日** 检查了\n  `src/a.py`\n",
    ],
)
def test_what_stands_by_a_hash_or_date_is_left_even_in_a_living_page(home, commit, text):
    page = f"# Shop\n\n{LINES['en']}\n{text}"
    root = home.project(files={"src/a.py": CODE, "README.md": page})
    commit(root, MOVE)
    assert outcomes(home, root) == [(3, "edit")]


@pytest.mark.parametrize("told", ["We withdrew `src/a.py`.\n", "`src/a.py` 撤回了。\n"])
@pytest.mark.parametrize("at_once", [True, False])
def test_a_line_that_is_written_as_a_file_goes_or_later_knows_it(home, commit, told, at_once):
    root = home.project(files={"src/a.py": CODE, "README.md": LINES["en"]})
    if not at_once:
        commit(root, {"src/a.py": None})
        commit(root, {"src/b.py": "other\n"})
    commit(root, {"README.md": f"{LINES['en']}\n{told}"} | ({"src/a.py": None} if at_once else {}))
    assert outcomes(home, root) == [(1, "advice")]


@pytest.mark.parametrize(("rest", "expected"), [("", []), ("In `tests/home`.\n", [(1, "advice")])])
def test_the_end_of_a_test_files_path_is_not_taken_for_it(home, commit, rest, expected):
    fixture = "tests/home/shop/config.toml"
    files = {fixture: CODE, "tests/home/a": "a\n", "README.md": f"- `shop/config.toml`\n\n{rest}"}
    root = home.project(files=files)
    commit(root, {fixture: None})
    assert outcomes(home, root) == expected


@pytest.mark.parametrize(("rest", "expected"), [("", [(1, "advice")]), ("Vitest\n", [])])
def test_a_guide_that_names_the_new_tool_knows_of_it(home, commit, rest, expected):
    def using(tool):
        return {"package.json": json.dumps({"scripts": {"test": tool}})}

    root = home.project(files={**using("jest"), "docs/editor.md": f"- Jest\n\n## Add\n\n{rest}"})
    commit(root, using("vitest"))
    assert outcomes(home, root) == expected


@pytest.mark.parametrize("said", ["The hook runs `yarn tidy`.\n", "钩子会运行 `yarn tidy`。\n"])
@pytest.mark.parametrize(("runs", "expected"), [("mend", "edit"), ("format", "advice")])
def test_a_sentence_follows_a_script_only_if_its_callers_did(home, commit, said, runs, expected):
    def scripts(name, hook):
        manifest = json.dumps({"scripts": {name: "biome check", "format": "biome format"}})
        return {"package.json": manifest, ".husky/pre-commit": f"yarn {hook}\n"}

    root = home.project(files={**scripts("tidy", "tidy"), "README.md": f"{said}\n- `yarn tidy`\n"})
    commit(root, scripts("mend", runs))
    assert sorted(outcomes(home, root)) == [(1, expected), (3, "edit")]


def test_a_page_about_code_that_still_names_the_old_path_gets_advice(home, commit):
    files = {"src/a.py": CODE, "examples/README.md": LINES["en"], "examples/go.sh": "cat src/a.py"}
    root = home.project(files=files)
    commit(root, MOVE)
    assert outcomes(home, root) == [(1, "advice")]


def test_an_instruction_that_is_written_as_its_file_goes_gets_advice(home, commit):
    root = home.project(files={"src/a.py": CODE})
    commit(root, {"src/a.py": None, "CLAUDE.md": LINES["en"]})
    assert outcomes(home, root) == [(1, "advice")]
