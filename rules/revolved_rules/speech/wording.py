"""Turns a clause into a line that reads well in an instruction file."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from revolved_rules.speech.form import Form
from revolved_rules.speech.words import CONTENT, Word, is_verb

_LONGEST = 45  # words
_TRAILING = frozenset({"particle", "polite", "filler", "lasting", "link", "remember", "complaint"})
_DROPPED_ANYWHERE = frozenset(
    {"from now on", "in future", "anymore", "please", "一下", "in this project"}
)
_OPENS_AN_ORDER = frozenset({"always", "never", "not", "prefer", "must", "first"})
_THINGS = CONTENT - {"act", "task", "manner"}

_TICKET = r"#\d+|\b(?!UTF|ISO|SHA|RFC|PEP|AES|GPT)[A-Z]{2,6}-\d+\b"
_HASH = r"\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,}\b"
_NUMBERED = r"\b(?i:task|step|phase|option|line|issue|pr|item|point)s? \d|第\s?[\d一二三四五六七八九十]+\s?[行步个個条條点點]"
_POSITION = r"\.\w{1,4}:\d+|…|\[redacted\]"
_ONE_OFF = re.compile("|".join((_TICKET, _HASH, _NUMBERED, _POSITION)))

_STOP_FORGETTING = re.compile(r"^(?:forget(?:ting)? to |忘(?:了|[记記]了?))", re.I)
_CHINESE_BANS = re.compile(
    r"^(?:不要再|[别別]再|[别別]老是?|不要[总總老]是|[别別][总總]是|我不(?:想要?|要|希望|需要)你?)"
)
_ENGLISH_OPENINGS = (
    (re.compile(r"^should be using ", re.I), "Use "),
    (re.compile(r"^should(?: not|n't) be (?=\w+ing )", re.I), "Avoid "),
    (
        re.compile(
            r"^(?:(?:I|we) (?:do ?n[o']?t|never) want (?:you )?to|(?:are )?not allowed to|not(?: to)?|dont) ",
            re.I,
        ),
        "Don't ",
    ),
    (re.compile(r"^(?:should|must) ?n[o']?t ", re.I), "Don't "),
    (
        re.compile(r"^(?:I|we) (?:do ?n[o']?t (?:want|like|need)|never want|hate|dislike) ", re.I),
        "Avoid ",
    ),
    (re.compile(r"^(?:I|we)(?:'d| would)? prefer ", re.I), "Prefer "),
    (re.compile(r"^(?:there is |there's )(?=no need)", re.I), ""),
)


class Wording(NamedTuple):
    text: str
    stands_alone: bool  # nothing in it points back into the conversation
    scoped: bool  # "in this project" was said, and left out of the text


def wording_of(sentence: str, form: Form) -> Wording:
    clause = [*form.lead, *form.body]
    start = _start(form)
    end = len(clause)
    while end > start and _trails(clause[end - 1]):
        end -= 1
    span = clause[start:end]
    kept = [word for word in span if not _is_dropped(word, form)]
    text = _polished(_joined(sentence, span, kept), form)
    scoped = any(word.kind == "scope" or word.term == "here" for word in clause if word not in kept)
    return Wording(text, _stands_alone(kept, text, form), scoped)


def _start(form: Form) -> int:
    """Where the line begins: after the lead, unless the lead holds the sentence's subject."""
    lead, body = form.lead, form.body
    if not body:
        return len(lead)
    head = body[0]
    if lead and not (is_verb(head) or head.kind in _OPENS_AN_ORDER or head.term == "not"):
        last = lead[-1]
        is_subject = last.kind in ("we", "wish") or last.term in ("this project", "make sure")
        if is_subject or (last.kind == "you" and not form.chinese):
            return len(lead) - 1
    skipped = 0
    while skipped + 1 < len(body) and _only_urges(body[skipped], body[skipped + 1]):
        skipped += 1
    return len(lead) + skipped


def _only_urges(word: Word, following: Word) -> bool:
    """The "should" of "you should always ask"."""
    urges = word.term in ("must", "should", "need to", "all", "just", "to", "instead")
    if word.term == "to":  # Chinese 把 and 在 share this term, and are needed
        urges = word.end - word.start > 1 and is_verb(following)
    return urges and (is_verb(following) or following.kind in _OPENS_AN_ORDER)


def _trails(word: Word) -> bool:
    if word.kind == "mark":
        return word.term not in ")]>%+"
    return word.kind in _TRAILING or word.term in ("again", "what")


def _is_dropped(word: Word, form: Form) -> bool:
    if word.term == "here":
        return form.leads_with("we")
    return word.term in _DROPPED_ANYWHERE and not (
        word.term == "一下" and word.end - word.start < 2
    )


def _joined(sentence: str, span: Sequence[Word], kept: Sequence[Word]) -> str:
    if not span:
        return ""
    start, end = span[0].start, span[-1].end
    # Quotation marks are not words, but belong to the word that they enclose.
    start -= start > 0 and sentence[start - 1] in '"“「『'
    end += sentence[end : end + 1] in tuple('"”」』') or (
        sentence[end : end + 1] == "'" and " '" in sentence[start:end]
    )
    pieces = []
    for word in span:
        if word not in kept:
            pieces.append(sentence[start : word.start])
            start = word.end
    text = "".join([*pieces, sentence[start:end]]).replace("**", "")
    return re.sub(r" (?=,)|(?<=,) ?,", "", " ".join(text.split())).strip(" ,，")


def _polished(text: str, form: Form) -> str:
    if any(word.term == "you keep" for word in form.lead):
        text = _reversed(text, form.chinese)
    if form.chinese:
        text = _CHINESE_BANS.sub("不要", text)
        return re.sub(r"(?<=[^\x00-\x7f]), ?|, ?(?=[^\x00-\x7f])", "，", text)
    for opening, replacement in _ENGLISH_OPENINGS:
        text = opening.sub(replacement, text)
    if text.isupper():
        text = text.lower()
    text = re.sub(r"\bi\b(?!\.)", "I", text)
    first = text.partition(" ")[0]
    is_prose = first.replace("'", "").rstrip(",").isalpha() and (first.islower() or first.isupper())
    is_a_name = (
        form.body and form.body[0].kind in ("tool", "name") and form.body[0].term == first.lower()
    )
    return first.capitalize() + text[len(first) :] if is_prose and not is_a_name else text


def _reversed(complaint: str, chinese: bool) -> str:
    """What "you keep doing this" asks for."""
    if _STOP_FORGETTING.match(complaint):
        return _STOP_FORGETTING.sub("", complaint)
    if chinese:
        return "不要" + complaint.removesuffix("了")
    return ("Stop " if complaint.partition(" ")[0].endswith("ing") else "Don't ") + complaint


def _stands_alone(kept: Sequence[Word], text: str, form: Form) -> bool:
    content = [word for word in kept if word.kind in CONTENT]
    says_enough = len(content) > 1 or any(
        word.kind not in ("task", "han", "word") for word in content
    )
    if not says_enough or len(kept) < 2 or len(kept) > _LONGEST * (1 + form.chinese):
        return False
    if _ONE_OFF.search(text) or text.count("`") % 2 or text.count("(") != text.count(")"):
        return False
    if (
        kept[-1].kind in ("not", "never")
        or kept[-1].term in ("must", "need to", "the")
        and kept[-1].end - kept[-1].start > 1
    ):
        return False  # it breaks off
    return not any(_dangles(kept, at) for at, word in enumerate(kept) if word.kind == "pointer")


def _dangles(kept: Sequence[Word], at: int) -> bool:
    word, earlier = kept[at], kept[:at]
    has_antecedent = any(before.kind in _THINGS or before.inflected for before in earlier)
    following = kept[at + 1].kind if at + 1 < len(kept) else ""
    if word.term == "there":
        return following not in ("be", "denial")
    if word.term == "above":  # "above the table of contents"
        return following not in CONTENT and following != "small"
    if word.term == "it":
        keeps_it_short = bool(earlier) and earlier[-1].term == "keep" and kept[-1].kind == "manner"
        return not (has_antecedent or keeps_it_short)
    if word.term == "that" and earlier:  # "tests that fail", "check that the build passes"
        before = earlier[-1]
        conjunction = before.term in ("check", "verify", "guess", "make sure") and at + 2 < len(
            kept
        )
        return not (conjunction or before.kind in _THINGS or before.inflected)
    return True
