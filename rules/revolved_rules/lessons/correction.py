"""Something that you told the agent and meant to last.

Samples:
    you: From now on always use pnpm, not npm
    => Always use pnpm, not npm

    you: 以后提交之前先问我
    => 提交之前先问我

Near misses:
    you: actually do the login page
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from revolved_rules.rule import Context, Rule
from revolved_store.values.lessons import Clue, Evidence, Finding
from revolved_store.values.phrase import Phrase
from revolved_store.values.signals import Conversation

_LASTING = re.compile(
    r"from now on|^always |^never |instead of \w+ in this|以[后後]|这个项目用", re.I
)
_OPENER = re.compile(r"^(?:(?:no\b|from now on|不对|记住|記住|以[后後])[,，\s]*)+", re.I)
_REASON = Phrase("You said that this should last.", "你说过以后都要这样做。")


def _observe(conversation: Conversation) -> Iterator[Clue]:
    for turn in conversation.turns:
        if len(turn.text) < 200 and "\n" not in turn.text and _LASTING.search(turn.text):
            text = _OPENER.sub("", turn.text).rstrip(".。")
            evidence = Evidence(turn.ref, turn.conversation, turn.time, turn.text)
            yield Clue(text[:1].upper() + text[1:], (evidence,), conversation.project)


def _conclude(clues: Sequence[Clue], _context: Context) -> Iterator[Finding]:
    groups = defaultdict(list)
    for clue in clues:
        groups[clue.subject.lower()].append(clue)
    for key, group in groups.items():
        evidence = tuple(item for clue in group for item in clue.evidence)
        projects = tuple(dict.fromkeys(clue.project for clue in group if clue.project))
        text = group[0].subject
        yield Finding(
            f"correction:{key}", "correction", "correction", text, _REASON, evidence, 0.8, projects
        )


RULE = Rule("correction", _conclude, _observe)
