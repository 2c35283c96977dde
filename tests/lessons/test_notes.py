import shutil
from pathlib import Path

import pytest

from revolved.ingest.vault.reader import parse_note
from revolved_rules.lessons.detector import Context
from revolved_rules.lessons.notes import new_knowledge, preference

SAMPLE = Path(__file__).with_name("sample")
NOW = 1_790_000_000.0
RULE_LINE = "- Always put the conclusion first in reports."
FACT_LINE = "- TIL: DuckDB can query Parquet files from the command line."


def findings(rule, texts, programs=(), saved=lambda path: NOW):
    notes = [parse_note(path, text.encode(), saved(path)) for path, text in texts.items()]
    clues = [clue for note in notes for clue in rule.DETECTOR.observe_note(note)]
    return list(rule.DETECTOR.conclude(clues, Context(programs=frozenset(programs))))


def proposed(*arguments, **options):
    return {finding.text for finding in findings(*arguments, **options) if not finding.near}


@pytest.fixture
def sample():
    paths = sorted(SAMPLE.rglob("*.md"))
    return {path.relative_to(SAMPLE).as_posix(): path.read_text("utf-8") for path in paths}


def test_the_preferences_of_a_working_vault(sample):
    assert proposed(preference, sample) == {
        "Reports: lead with the recommendation, then the evidence",
        "Reports: one page at most; details go in an appendix",
        "Reports: no emoji",
        "Reports, dates: ISO 8601",
        "Analysis: check row counts before and after every join",
        "Analysis: I trust medians more than means for anything involving revenue",
        "Analysis: when a number surprises you, rerun the query before explaining it",
        "I want Claude to show the SQL behind every figure",
        "Ask me before overwriting a spreadsheet",
        "Keep slides to 5 bullets or fewer",
        "Slide titles should state the conclusion",
        "Python conventions: use `pathlib` instead of `os.path`",
        "Python conventions: every public function gets a docstring",
        "周报先写结论，再列数据",
        "输出：金额保留两位小数，加千分位",
        "输出：不要写客套话",
        "分析：看指标时同比和环比都要给",
        "分析：遇到口径不一致的情况先问我，不要自己猜",
        "我更喜欢用表格做竞品对比，每个数字注明来源",
        "簡報規範：圖表一律標註資料來源",
        "簡報規範：每頁不超過 6 行",
    }


def test_the_knowledge_of_a_working_vault(sample):
    assert proposed(new_knowledge, sample, ["uv"]) == {
        'From the note "Faster dataframes": '
        "Polars is a dataframe library that plans a whole query before it runs",
        'From the note "Faster dataframes": '
        "Tried DuckDB on the orders export. It read the 4 GB CSV in nine seconds",
        'From the note "Experiment design": '
        "CUPED is a way to cut the variance of an A/B test by using each user's earlier data",
        'From the note "2026-02": '
        "`git worktree` lets two branches be checked out at once, with no second clone",
        'From the note "2026-02": the staging database is reset every Sunday night',
        "据笔记《2026-02-13》：uv 可以直接运行带依赖声明的单文件脚本，不用先建虚拟环境",
        "據筆記《文件轉換》：Pandoc 是一個命令列工具，能把 Markdown 轉成 Word 和 PDF",
    }


@pytest.mark.parametrize(("rule", "line"), [(preference, RULE_LINE), (new_knowledge, FACT_LINE)])
@pytest.mark.parametrize(
    ("path", "setting"),
    [
        ("Readwise/Work.md", "{}"),
        ("读书/工作.md", "{}"),
        ("Meetings/Kick-off.md", "{}"),
        ("Journal/Monday.md", "{}"),
        ("Report template.md", "{}"),
        ("Agents/report/SKILL.md", "{}"),
        ("Work.md", "---\nurl: https://example.com\n---\n{}"),
        ("Work.md", "---\ntags: [clippings]\n---\n{}"),
        ("Work.md", "#clippings\n\n{}"),
        ("Work.md", "來源：某公眾號\n\n{}"),
        ("Work.md", "> {}"),
        ("Work.md", "```\n{}\n```"),
        ("Work.md", "%%\n{}\n%%"),
        ("Work.md", "## Quotes\n{}"),
        ("Work.md", "## Outdated\n{}"),
        ("Work.md", "Sam said:\n{}"),
        ("Work.md", "From [the guide](https://example.com):\n{}"),
        ("Work.md", "{} — Sam Jones"),
    ],
)
def test_what_is_not_the_owners_own_word(rule, line, path, setting):
    assert proposed(rule, {"Work.md": line})
    assert findings(rule, {path: setting.format(line)}) == []


def test_the_text_of_a_link_is_its_sources():
    line = f"- [{RULE_LINE[2:]}](https://example.com)"
    assert findings(preference, {"Work.md": line}) == []


def test_a_repeat_merges_and_a_rename_keeps_the_key():
    [first] = findings(preference, {"A.md": RULE_LINE})
    [both] = findings(preference, {"B.md": RULE_LINE, "C.md": RULE_LINE.lower()})
    assert both.key == first.key
    assert [evidence.ref for evidence in both.evidence] == ["B.md", "C.md"]


def test_a_handbook_yields_a_few_and_does_not_crowd_out_a_later_note():
    rules = "".join(f"- Never use more than {n} bullets in a report.\n" for n in range(2, 60))
    texts = {"Reports.md": rules, "Later.md": "- Use a table for figures in reports."}
    found = findings(preference, texts, saved=lambda path: NOW + 9e5 * (path == "Later.md"))
    assert [f.evidence[0].ref for f in found if not f.near] == ["Reports.md"] * 2 + ["Later.md"]
    assert sum(finding.near for finding in found) == 10


def test_a_program_that_the_agents_run_makes_a_near_miss_count():
    texts = {"Daily/2026-03-02.md": "TIL: fd can skip whatever the repo ignores."}
    assert [finding.near for finding in findings(new_knowledge, texts)] == [True]
    [finding] = findings(new_knowledge, texts, ["/usr/bin/fd"])
    assert (finding.near, finding.tier) == (False, "memory")


def test_from_the_vault_to_the_users_file(home):
    vault = shutil.copytree(SAMPLE, home.path / "vault", copy_function=shutil.copyfile)
    home.configure(vault_path=vault, output_dir="工作")
    wanted = next(p for p in home.scanned() if p["text"] == "周报先写结论，再列数据")
    assert [evidence["ref"] for evidence in wanted["evidence"]] == ["工作/我的工作偏好.md"]
    home.run("approve", wanted["id"])
    assert "周报先写结论，再列数据" in home.user_file.read_text("utf-8")

    home.configure(vault_path=vault, output_dir="工作", exclude=["我的工作偏好"])
    home.run("scan")
    assert "我的工作偏好" not in str([p["evidence"] for p in home.json("list", "--all")])
    assert "千分位" not in str(home.json("list", "--all"))
    home.run("undo", wanted["id"])


@pytest.mark.parametrize(
    ("rule", "written", "lesson"),
    [
        (preference, "Drafts pile up. **I** prefer comparisons as a table.", "I prefer comp"),
        (preference, "- [[Charts|Always]] start the y-axis at zero.", "start the y-axis"),
        (preference, "草稿太多了。我习惯报告一律用表格。", "我习惯报告"),
        (new_knowledge, "Slow week (mostly). ==TIL:== DuckDB can query Parquet files.", "DuckDB"),
        (new_knowledge, "没什么事。今天学到 DuckDB 可以直接查询 Parquet 文件。", "DuckDB"),
    ],
)
def test_a_lesson_is_found_behind_markup_or_another_sentence(rule, written, lesson):
    (finding,) = findings(rule, {"Charts.md": written})
    assert lesson in finding.text


def test_a_list_numbered_with_full_width_digits_is_a_list():
    note = parse_note("偏好.md", "１、先写结论\n２、再列数据".encode(), NOW)
    assert [(p.text, p.form) for p in note.passages] == [("先写结论", "item"), ("再列数据", "item")]
