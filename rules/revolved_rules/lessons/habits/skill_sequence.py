"""One skill is regularly followed by another.

The second must come next in at least two conversations, and in three out of five that use the
first. Steps that join up are proposed as one line. A skill that only prepares a workspace is no
step, since the work itself comes between it and the next skill. Releasing or deploying is never
proposed as a next step.

Samples:
    skill outline
    skill draft-post
    skill proofread
    x2
    => After the `outline` skill, continue with `draft-post`, then `proofread`

    skill meeting-notes
    skill weekly-report
    x2
    => 用完 `meeting-notes` skill 后，接着用 `weekly-report`

Near misses:
    skill outline
    skill proofread
    x2
    ---
    skill outline
    x3

    skill new-worktree
    skill open-pr
    x3
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from revolved_rules.lessons.detector import Context, Detector
from revolved_rules.lessons.habits.tally import (
    by_subject,
    cite,
    habit,
    latest_evidence,
    short_name,
    skills_used,
)
from revolved_store.values.lessons import Clue, Finding
from revolved_store.values.phrase import Phrase
from revolved_store.values.signals import Conversation

_ENOUGH = 2  # conversations
_USUAL = 0.6
_LONGEST_CHAIN = 3
_PREPARES = re.compile(r"worktree|\bset-?up\b|\binit\b|(?:^|:)using-")
# The person decides when to publish, however often that comes next.
PUBLISHES = re.compile(r"(?:release|deploy|publish)(?![-_ ]?notes)|发布|部署")
_TEXT = Phrase(
    "After the `{first}` skill, continue with {rest}", "用完 `{first}` skill 后，接着用 {rest}"
)
_THEN = Phrase(", then ", "，然后用 ")


def skill_clues(talk: Conversation) -> Iterator[Clue]:
    """One for each skill used, naming the step that came next."""
    used = skills_used(talk)
    steps = [call for call in used if not _PREPARES.search(call.subject)]
    followers = {call.ref: following for call, following in pairwise(steps)}
    for call in used:
        following = followers.get(call.ref)
        evidence = tuple(cite(each, each.subject) for each in (call, following) if each)
        details = {"next": following.subject if following else ""}
        yield Clue(call.subject, evidence, talk.project, talk.agent, details)


def usual_steps(clues: Sequence[Clue]) -> dict[str, list[Clue]]:
    return {skill: step for skill, own in by_subject(clues).items() if (step := _usual_step(own))}


def _conclude(clues: Sequence[Clue], context: Context) -> Iterator[Finding]:
    uses, steps = by_subject(clues), usual_steps(clues)
    followers = {step[0].details["next"] for step in steps.values()}
    for first in sorted(steps.keys() - followers):
        chain = [first]
        while chain[-1] in steps and len(chain) < _LONGEST_CHAIN:
            following = steps[chain[-1]][0].details["next"]
            if following in chain:
                break
            chain.append(following)
        rest = [f"`{skill}`" for skill in chain[1:]]
        yield habit(
            DETECTOR.name,
            first,
            _TEXT.fill(first=first, rest=Phrase(_THEN.en.join(rest), _THEN.zh.join(rest))),
            steps[first],
            context,
            total=len(uses[first]),
            needs=_ENOUGH,
            marks=[short_name(skill) for skill in chain],
            evidence=[item for skill in chain[:-1] for item in latest_evidence(steps[skill])],
            category="skill_usage",
        )


def _usual_step(uses: list[Clue]) -> list[Clue]:
    """The uses of one skill that went on to its usual follower, if it has one."""
    followers = Counter(clue.details["next"] for clue in uses if clue.details["next"])
    for following, count in followers.most_common(1):
        if count >= max(_ENOUGH, _USUAL * len(uses)) and not PUBLISHES.search(following):
            return [clue for clue in uses if clue.details["next"] == following]
    return []


DETECTOR = Detector("skill_sequence", conclude=_conclude, observe=skill_clues)
