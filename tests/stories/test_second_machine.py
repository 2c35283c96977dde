"""Another machine's history, synced into a folder here."""

import shutil

import pytest

from support.home import Home

OWN = ("web/app.js", "web/cart.js", "web/prices.js")
COMMON = ("CLAUDE.md", "README.md", "package.json", ".gitignore")
PNPM = {
    "en": "From now on, always use pnpm, not npm.",
    "zh": "这个项目以后一律用 pnpm，不要用 npm。",
}


@pytest.fixture
def laptop(home):
    home.configure(history_folders=["~/Sync/laptop"])
    return Home(home.path / "Sync/laptop")


@pytest.fixture
def shop(home):
    return home.project("code/shop", dict.fromkeys((*OWN, *COMMON), "# Shop\n"))


def work(laptop, there, files=OWN, days_ago=0):
    talk = laptop.transcript(there, days_ago).you("Carry on with the work")
    for file in files:
        path = f"{there.removesuffix('/web')}/{file}"
        talk.call("Read", {"file_path": path if path[0] == "/" else path.replace("/", "\\")})
        talk.result("…")
    return talk


def everything(home):
    home.run("scan")
    return [p for p in home.json("list", "--all") if p["status"] != "stale"]


@pytest.mark.parametrize("language", PNPM)
@pytest.mark.parametrize(
    "there",
    [
        "/Users/ann/work/shop",
        "/home/ann/dev/shop/web",
        "C:\\Users\\Ann\\shop",
        "/srv/shop",
        "/Users/ann/work/shop/.worktrees/cart",
    ],
)
def test_a_lesson_of_both_machines_is_proposed_once_for_the_project_here(
    home, laptop, shop, there, language
):
    home.transcript(shop, days_ago=2).you(PNPM[language])
    shutil.copytree(home.path / ".claude", laptop.path / ".claude")  # the same conversation
    work(laptop, there, days_ago=1).you(PNPM[language])
    [proposal] = everything(home)
    assert (proposal["target"], proposal["tier"]) == (str(shop / "CLAUDE.md"), "project")
    assert len(proposal["evidence"]) == home.json("status")["conversations"] == 2

    home.run("approve", proposal["id"])
    laptop.transcript(there).you(PNPM[language])
    assert [p["status"] for p in everything(home)] == ["applied"]


def test_what_was_approved_there_and_came_with_the_repository_is_not_proposed(home, laptop, shop):
    home.write(shop / "CLAUDE.md", "# Shop\n\n- Always use pnpm, not npm.\n")
    laptop.transcript("/Users/ann/code/shop").you(PNPM["en"]).you("Never push to main from now on.")
    [proposal] = everything(home)
    assert "main" in proposal["text"] and proposal["blocked"] is None


@pytest.mark.parametrize("decision", [None, "reject"])
def test_history_that_arrives_before_the_project_is_known_here(home, laptop, shop, decision):
    work(laptop, "/Users/ann/work/shop", days_ago=1).you(PNPM["en"])
    [held] = everything(home)
    assert held["blocked"]
    if decision:
        home.run(decision, held["id"])
    home.transcript(shop).you(PNPM["en"])
    [proposal] = everything(home)
    assert (proposal["status"], proposal["project"]) == (
        "rejected" if decision else "pending",
        str(shop),
    )


def test_no_guess_is_made_between_two_projects_of_one_name(home, laptop, shop):
    for project in (shop, home.project("old/shop")):
        home.transcript(project).you("Carry on with the cart")
    work(laptop, "/Users/ann/work/shop").you(PNPM["en"])
    assert [p["project"] for p in everything(home)] == ["/Users/ann/work/shop"]


@pytest.mark.parametrize("language", PNPM)
@pytest.mark.parametrize(
    ("there", "files"),
    [
        ("/Users/ann/work/shop", ()),
        ("/Users/ann/work/shop", (*COMMON, "web/app.js")),
        ("/Users/ann/work/shop", (*OWN, "a.py", "b.py", "c.py", "d.py")),
        ("/Users/ann/code/shop", (*COMMON, "stock.py")),  # the same place in the home folder
    ],
)
def test_a_namesake_is_another_project(home, laptop, shop, there, files, language):
    home.transcript(shop).you("Carry on with the cart")
    work(laptop, there, files).you(PNPM[language])
    [proposal] = everything(home)
    assert (proposal["project"], proposal["status"], proposal["target"]) == (there, "waiting", None)


@pytest.mark.parametrize("way", ["forget", "exclude"])
def test_a_project_that_is_kept_out_is_kept_out_for_both(home, laptop, shop, way):
    home.transcript(shop).you("Carry on with the cart")
    talk = laptop.transcript("/Users/ann/work/shop").you(PNPM["en"])
    assert everything(home)
    if way == "forget":
        home.run("forget", shop)
    else:
        home.configure(history_folders=["~/Sync/laptop"], exclude=["~/code/shop"])
    assert not everything(home)
    talk.you("Never push to main from now on.")
    assert not everything(home)
    assert home.json("status")["conversations"] == 0
