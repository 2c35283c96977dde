"""Wordings that a standing wish shares with a manual, a tutorial or an index."""

import pytest

from revolved.ingest.vault.reader import parse_note
from revolved_rules.lessons.detector import Context
from revolved_rules.lessons.notes import new_knowledge, preference

BYLINE = "---\nauthor: Lin\ndescription: How to file a page\n---\n"
TRANSLATED = "---\ndescription: 译自 https://example.com/notes\n---\n"


def findings(path, text):
    note = parse_note(path, text.encode(), 1_790_000_000.0)
    return [
        finding
        for rule in (preference.DETECTOR, new_knowledge.DETECTOR)
        for finding in rule.conclude(list(rule.observe_note(note)), Context())
    ]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("SQL.md", "- Use a CTE for each step."),
        ("Charts.md", "Start the y-axis at zero."),
        ("Misc.md", "- Never put a mock in a unit test."),
        ("Misc.md", "Reports should open with the conclusion."),
        ("Misc.md", "I want reports in Markdown."),
        ("Code.md", "I'd rather have type hints than comments."),
        ("Misc.md", BYLINE + "I prefer comparisons as a table."),
        ("Preferences.md", BYLINE + "- I'd like type hints in all code."),
        ("Research/Tools.md", "- Hurl: a command line tool that runs API tests"),
        ("杂记.md", "- 报告必须注明数据来源"),
        ("杂记.md", "我希望报告用表格对比"),
        ("数据库.md", "- 字段一律用小写"),
        ("圖表.md", "- 不要用圓餅圖"),
    ],
)
def test_a_standing_wish_is_proposed(path, text):
    assert [finding.near for finding in findings(path, text)] == [False]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("Plugins/sheet-api.md", "Convert any CSV into a Markdown table."),
        ("Plugins/Misc.md", "- Highlight code in Markdown files"),
        ("Writing plugins.md", "- [[Wrap Up]]: Adds a footnote to each heading"),
        ("Migrations.md", "- The key must match a column of the parent table."),
        ("Learnings.md", "- [[cache-key-bug]] — build tool cache misses on a branch"),
        ("Community guidelines.md", "- Use English in every thread."),
        ("Style guide.md", BYLINE + "- Use sentence case in headings."),
        ("函数.md", "- 有默认值的参数必须放在最后"),
        ("脚本.md", "记住，最后一行不要留空格。"),
        ("讀者社群守則.md", "- 發文一律使用繁體中文"),
        ("命名规范.md", "- 新用户常被英文文件名难住"),
        ("卡片.md", TRANSLATED + "我喜欢用 Markdown 写作。"),
    ],
)
def test_what_only_shares_its_wording_gives_nothing(path, text):
    assert findings(path, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "I want a function that returns JSON.",
        "I'd like a type hint on the second function.",
        "我希望函数返回 JSON。",
    ],
)
def test_a_desire_about_code_may_be_for_one_task(text):
    assert [finding.near for finding in findings("Parser.md", text)] == [True]
