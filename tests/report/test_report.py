"""The report's figures, and its page in a real browser."""

import shutil
import stat

import pytest

from support.home import Home
from support.needs import need
from support.ruled import ran, ruled_project

HOSTILE = "</q><img src=x onerror=alert(1)><script>alert(1)</script>\x1b[2J"
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The lowest contrast between any text and the nearest background behind it, as WCAG defines it.
LOWEST_CONTRAST = """() => {
    const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(part => part / 255)
        .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, n) => sum + part * [0.2126, 0.7152, 0.0722][n], 0.05);
    const behind = element => {
        const colour = getComputedStyle(element).backgroundColor;
        return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
    };
    return Math.min(...[...document.querySelectorAll("body *")].map(element => {
        const ratio = light(getComputedStyle(element).color) / light(behind(element));
        return Math.max(ratio, 1 / ratio);
    }));
}"""


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("busy").resolve())
    root = ruled_project(home, "Use pnpm instead of npm")
    ran(home, root, "npm i", f"npm i '{HOSTILE}'", f"npm i {'long' * 60}", days_ago=2)
    talk = ran(home, root, "pnpm i").you("From now on always reply in Chinese")
    talk.shell("jq . a.json", "Exit code 127\nbash: jq: command not found", error=True)
    for _ in range(2):
        talk.call("Edit", {"file_path": f"{root}/src/cart.ts"}).result()
    talk.call("Skill", {"skill": "<b>review</b>"}).result()
    talk.call("mcp__tracker__search", {}).result()
    talk.call("mcp__tracker__create", {}).result("No such team", error=True)
    ran(home, root, "ls", entrypoint="sdk-cli")
    home.run("scan")
    return home


@pytest.fixture(scope="module")
def browser():
    need(shutil.which("chromium"), "chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET_BROWSER
        )


def test_the_figures(busy):
    report = busy.json("report")
    assert report["conversations"] == 2
    assert report["tools"][0] == {"name": "Bash", "calls": 5, "succeeded": 4, "failed": 1}
    assert report["mcp_servers"] == [{"name": "tracker", "calls": 2, "succeeded": 1, "failed": 1}]
    assert [skill["name"] for skill in report["skills"]] == ["<b>review</b>"]
    assert {error["kind"]: error["count"] for error in report["errors"]} == {
        "missing": 1,
        "tool": 1,
    }
    assert [(each["file"], each["edits"]) for each in report["edited_files"]] == [
        ("src/cart.ts", 2)
    ]
    days = [(each["corrections"], each["failures"]) for each in report["trend"]["periods"]]
    assert days == [(0, 0), (1, 2)]
    [cost] = report["instruction_files"]
    assert (cost["lines"], cost["tokens"]) == (3, 10)
    assert all(proposal["diff"] and proposal["evidence"] for proposal in report["queue"])


def test_the_terminal_shows_each_part(busy):
    said = busy.said("report")
    for part in ("Broken since", "1 followed, 3 broken", "Guard this rule", "tracker", "cart.ts"):
        assert part in said


def test_an_empty_home_gets_the_next_step(home):
    assert "revolved scan" in home.said("report")
    assert home.json("report")["rules"] == []
    assert "revolved scan" in (home.path / home.json("report", "--html")["html"]).read_text()


def test_the_page_is_private_and_replaces_only_a_report(busy):
    for _ in range(2):
        busy.run("report", "--html", "out.html")
    assert stat.S_IMODE((busy.path / "out.html").stat().st_mode) == 0o600
    assert "left alone" in busy.said("report", "--html", "shop/CLAUDE.md", code=1)
    assert "does not exist" in busy.said("report", "--html", "missing/out.html", code=1)


@pytest.mark.parametrize(
    ("language", "scheme", "width", "heading"),
    [("en", "light", 1280, "Are your rules working?"), ("zh", "dark", 320, "你的规则起作用了吗？")],
)
def test_the_page_in_a_browser(busy, browser, monkeypatch, language, scheme, width, heading):
    monkeypatch.setitem(busy.env, "LANG", language)
    address = f"file://{busy.json('report', '--html')['html']}"
    page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(address)
    for summary in page.locator("summary").all():
        summary.click()
    assert page.inner_text("h1") == heading
    assert (requests, complaints) == ([address], [])
    assert page.locator("script, img, b, [style]").count() == 0
    assert "<script>alert(1)</script>" in page.inner_text("#rules")
    assert page.locator("#queue .diff .added").first.is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5
    red = int(page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0])
    assert (red < 64) == (scheme == "dark")
    good, bad = (page.locator(f".bar .{part}").nth(1).bounding_box() for part in ("good", "bad"))
    assert bad["width"] == pytest.approx(3 * good["width"], rel=0.02)


@pytest.mark.parametrize(
    ("language", "held", "nothing"),
    [("en", "1 proposal has no file", "Nothing is waiting"), ("zh", "有 1 条建议", "没有待审")],
)
def test_a_proposal_with_no_file_is_not_called_nothing(home, language, held, nothing):
    home.configure(default_language=language)
    home.transcript(home.path / "gone").you("In this project, always use pnpm, not npm.")
    assert home.scanned() == []
    page = home.path / "report.html"
    home.run("report", "--html", page)
    for shown in (home.said("report"), page.read_text("utf-8")):
        assert held in shown and nothing not in shown
