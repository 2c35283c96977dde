"""Something that you told the agent and meant to last.

One mention is enough when the words show that it should last: "from now on", "always", "never",
"remember", "stop doing", "I prefer", "I told you", "in this project", a choice of tool or language,
a short turn that forbids a way of working, or a duty without exception ("there must be no …",
"commit messages should …"). Under a heading such as "Rules:", each line is a lesson. English and
Chinese are read; Japanese is left alone. A warning, a reminder or a common habit counts when it is
said again, mostly in another conversation. A chore such as running the tests counts once you have
added it to other requests in three conversations, or have twice had to ask whether it was done.
Tasks, however often given, questions, requirements for the thing being built, passing redirections,
and quoted or pasted text are not lessons.

The proposal is your own whole sentence, less an opening such as "no," or "remember:". Of different
sentences that share one clause, it is that clause. A few common habits have a fixed wording, for
when you only ever worded them for the task at hand. What cannot stand alone is held back for `list
--near`. When you later say the opposite in the same project, only the later one stands.

Samples:
    you: From now on always use pnpm, not npm
    => Always use pnpm, not npm

    you: No, use pnpm instead of npm in this repo.
    => Use pnpm instead of npm in this repo

    you: The export looks fine. I told you not to touch the lock file.
    => I told you not to touch the lock file

    you: no, use the staging MCP
    ---
    you: wrong one, I said use the staging MCP server for that
    => Use the staging MCP

    you: Add the search box. Ask me if anything is unclear.
    ---
    you: Move the prices into a table, and if you are not sure, ask.
    => Ask me when anything is unclear

    you: The totals are off by one. Did you run the tests?
    ---
    you: did you run the tests?
    => Run the tests after making changes

    you: Always use yarn
    ---
    you: From now on use bun instead of yarn
    => Use bun instead of yarn

    you: Never push directly to main, always open a pull request.
    => Never push directly to main, always open a pull request

    you: The cart is a mess. There should be no more than one class per file.
    => There should be no more than one class per file

    you: Stop making things up
    => Stop making things up

    you: 不对，这个项目以后都用 pnpm
    => 这个项目以后都用 pnpm

    you: 记住：封面用竖图，别加文字
    => 封面用竖图，别加文字

    you: 以后提交之前先问我
    => 提交之前先问我

    you: 記住，以後都用繁體中文回答
    => 用繁體中文回答

Near misses:
    you: no, let us talk first
    ---
    you: actually do the login page

    you: The save button must always be visible, and never show the banner twice.
    x3

    you: The reviewer wrote: "From now on, always squash your commits before merging."

    you: From now on, same goes for that other file too

    you: Don't run the migration for now

    you: Did you delete the old branch?
    x3

    you: No problem, 继续吧
    ---
    you: 这样可以吗？

    you: 点击以后都要跳转到首页
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence

from revolved_rules.judge.same_lesson.claim import claim_of
from revolved_rules.lessons.corrections.repeats import Occasion, Repeats, gathered, reversed_later
from revolved_rules.lessons.corrections.sayings import Saying, sayings
from revolved_rules.lessons.corrections.verdict import Verdict, verdict_on
from revolved_rules.lessons.detector import Context, Detector
from revolved_store.values.lessons import Clue, Evidence, Finding
from revolved_store.values.signals import Conversation

_MOST_CITED = 50  # so that the queue does not grow with the history
_MOST_NEAR = 10


def review(conversation: Conversation) -> list[Finding]:
    """The lessons of one conversation, then those that nearly were (`near`), all worded."""
    return list(_conclude(list(_observe(conversation)), Context()))


def _observe(conversation: Conversation) -> Iterator[Clue]:
    if conversation.headless:
        return
    for turn in conversation.turns:
        for saying in sayings(turn):
            details = saying._asdict()
            text, quote = details.pop("text"), details.pop("quote")
            evidence = Evidence(turn.ref, turn.conversation, turn.time, quote)
            yield Clue(text, (evidence,), conversation.project, details=details)


def _conclude(clues: Sequence[Clue], _context: Context) -> Iterator[Finding]:
    groups = gathered(_occasion(clue) for clue in clues if _is_current(clue))
    verdicts = {group: verdict for group in groups if (verdict := verdict_on(group))}
    for group in reversed_later([group for group in verdicts if not verdicts[group].near]):
        del verdicts[group]
    latest_first = sorted(verdicts, key=lambda group: -group.occasions[-1].evidence.time)
    near = [group for group in latest_first if verdicts[group].near]
    for group in [*(group for group in verdicts if not verdicts[group].near), *near[:_MOST_NEAR]]:
        yield _finding(group, verdicts[group])


def _is_current(clue: Clue) -> bool:
    """Another release may have stored it with other details."""
    return {"text", "quote", *clue.details} == set(Saying._fields)


def _occasion(clue: Clue) -> Occasion:
    evidence = clue.evidence[0]
    return Occasion(Saying(clue.subject, evidence.quote, **clue.details), evidence, clue.project)


def _finding(group: Repeats, verdict: Verdict) -> Finding:
    first = group.occasions[0].saying
    claim = claim_of(group.gist.text)
    identity = first.practice or f"{sorted(claim.wanted)} {sorted(claim.refused)}"
    evidence = {occasion.evidence.ref: occasion.evidence for occasion in group.occasions}
    projects = Counter(occasion.project for occasion in group.occasions if occasion.project)
    return Finding(
        key=f"correction:{hashlib.sha256(identity.encode()).hexdigest()[:16]}",
        rule="correction",
        category="correction",
        text=verdict.text,
        reason=verdict.reason,
        evidence=tuple(evidence.values())[-_MOST_CITED:],
        confidence=round(verdict.confidence, 2),
        projects=tuple(project for project, _ in projects.most_common()),
        near=verdict.near,
    )


DETECTOR = Detector("correction", _conclude, _observe)
