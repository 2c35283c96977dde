import pytest

from revolved_rules.meaning import Told, contradicts, same_lesson
from revolved_store.values.lessons import KnownLine

SAME = [
    ("Use pnpm, not npm", "Always use pnpm instead of npm."),
    ("Use pnpm", "Use `pnpm` to install dependencies"),
    ("Never use npm", "Use pnpm, not npm"),
    ("Prefer bun to npm", "Use bun rather than npm"),
    ("Ask before committing", "Never commit without asking me"),
    ("Ask before committing", "Don't commit until I approve"),
    ("Keep answers short", "Prefer concise replies"),
    ("Run the tests before committing", "Always run tests before you commit"),
    ("Don't add emoji", "No emojis"),
    ("Run the tests with `bun test`", "Use `bun test` for tests"),
    ("Use the staging MCP", "Go through the staging MCP server"),
    ("No async/await in React hooks", "Don't use async/await inside React hooks"),
    ("提交之前先问我", "没有我的同意不要提交"),
    ("提交之前先问我", "提交之前先問我"),
    ("不要用 npm，用 pnpm", "统一使用 pnpm"),
    ("金额一律用整数分存储", "金额用整数分来存储"),
    ("Reply in Chinese", "用中文回答"),
    ("Ask before committing", "提交前先跟我確認"),
    ("Use pnpm, not npm", "用 pnpm，不要用 npm"),
    ("Write comments in English", "注释用英文"),
]
OPPOSITE = [
    ("Use npm", "Use pnpm, not npm"),
    ("Use npm", "Never use npm"),
    ("Use npm to install packages", "Use pnpm instead of npm"),
    ("Use `yarn`", "Use bun"),
    ("Use yarn, not npm", "Use pnpm, not npm"),
    ("Use Jest for tests", "This project tests with Vitest"),
    ("Indent with tabs", "Use spaces for indentation"),
    ("Reply in English", "用中文回答"),
    ("用简体中文回答", "用繁體中文回答"),
    ("Ask before committing", "Don't ask before committing"),
    ("Ask before committing", "Commit without asking"),
    ("Use mocks in tests", "Never use mocks in tests"),
    ("使用 npm", "不要用 npm，用 pnpm"),
    ("提交之前先问我", "提交之前不用问我"),
]
UNRELATED = [
    ("Ask before committing", "Ask before pushing"),
    ("Run the tests before committing", "Run the linter before committing"),
    ("Run the tests before committing", "Run the tests after merging"),
    ("Run the tests before merging", "Run the tests after merging"),
    ("Run the tests before committing", "Run the tests"),
    ("Never commit secrets", "Commit after each task"),
    ("Never commit secrets", "Never commit to main"),
    ("Never commit secrets", "Don't commit"),
    ("Reply in Chinese", "Write comments in English"),
    ("Reply in Chinese", "Write comments in Chinese"),
    ("Use npm to publish", "Use pnpm, not npm"),
    ("Use npm in the legacy folder", "Use pnpm in the web folder"),
    ("Use pnpm", "Use uv"),
    ("Use pnpm", "Run `pnpm build` before deploying"),
    ("Use the staging MCP", "Use the production MCP"),
    ("Run `make lint`", "Run `make docs`"),
    ("The server runs on port 3000", "The server runs on port 4000"),
    ("Don't edit `vendor/`", "Don't edit `dist/`"),
    ("用中文回答", "注释用英文"),
    ("不要删除注释", "不要添加注释"),
    ("", "Use pnpm"),
]


def told(*texts):
    return Told([KnownLine("CLAUDE.md", number, text) for number, text in enumerate(texts, 1)])


def relation(a, b):
    assert (same_lesson(a, b), contradicts(a, b)) == (same_lesson(b, a), contradicts(b, a))
    return same_lesson(a, b), contradicts(a, b)


@pytest.mark.parametrize(("a", "b"), SAME)
def test_rewordings_are_one_lesson(a, b):
    assert relation(a, b) == (True, False)


@pytest.mark.parametrize(("a", "b"), OPPOSITE)
def test_opposites_contradict(a, b):
    assert relation(a, b) == (False, True)
    assert told("Keep functions small", a).contradicting(b).line == 2
    assert told(a).saying(b) is None


@pytest.mark.parametrize(("a", "b"), UNRELATED)
def test_look_alikes_are_neither(a, b):
    assert relation(a, b) == (False, False)


@pytest.mark.parametrize(
    ("line", "lesson"),
    [
        ("**Package manager**: pnpm", "Use pnpm, not npm"),
        ("We ship weekly. Never commit without asking. Tag each release.", "Ask before committing"),
        ("IMPORTANT: always respond in Chinese, unless asked otherwise", "用中文回答"),
        ("Run the tests and the linter before committing", "Run the tests before committing"),
    ],
)
def test_a_line_that_says_more_still_tells_it(line, lesson):
    assert told("Keep functions small", line).saying(lesson).line == 2


@pytest.mark.parametrize(
    ("line", "lesson"),
    [
        ("Use pnpm", "Run `pnpm db:seed` before the tests"),
        ("Run the tests", "Run the tests before committing"),
        ("`src/i18n/` holds the Chinese reply templates for the support bot", "Reply in Chinese"),
        ("Testing", "Never skip tests"),
        ("Don't use npm", "Use pnpm, not npm"),
    ],
)
def test_a_line_on_the_same_subject_does_not_tell_it(line, lesson):
    assert told(line).saying(lesson) is None


@pytest.mark.parametrize(
    "line",
    [
        "Use npm. Node 20 is required, and the registry is set in `.npmrc`.",
        "Run `npm test`",
        "npm",
        "`npm install`",
    ],
)
def test_a_line_that_a_replacement_would_damage_is_not_offered(line):
    assert told(line).contradicting("Use pnpm, not npm") is None


def test_a_line_with_all_the_marks_says_it():
    lines = told("Start uvicorn, then run pytest", "Checks: `UV run pytest -q`")
    assert lines.saying("Something else entirely", ["uv run", "pytest"]).line == 2
    assert lines.saying("Something else entirely", ["uv", "mypy"]) is None
    assert told("Use pnpm").saying("Something else entirely", ["npm"]) is None
