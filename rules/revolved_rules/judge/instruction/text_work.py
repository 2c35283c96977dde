"""Leaves out a text that the turn asks to have worked on, wherever the request stands.

No list holds every kind of work, so a request is mostly known by what it lacks: it has nothing to
work on but the rest of the turn. Nothing shows where such a text ends, so all of the turn counts as
the text, except what is plainly the person's own.
"""

import re
from collections.abc import Iterator
from functools import cache

from revolved_rules.judge.instruction.material import BLOCK, LIST_ITEM, OWN_POINTS
from revolved_rules.text.grammar import CONTENT, Word, words
from revolved_rules.text.lexicon import fold, lexicon
from revolved_rules.text.sentences import sentence_spans

_REACH = 400  # characters from either end of a turn; the middle is the text itself
_LONGEST_REQUEST = 160

# What only prose can be, then what may also be part of a program, or a rule for the agent.
_PROSE = (
    r"\b(?:sentence|paragraph|passage|excerpt|letter|notice|memo|essay|poem|speech|announcement"
    r"|article|blurb|flyer|leaflet|handbook|tweet|phrase|writing)s?\b"
    r"|(?<!语)句|段话|[文短]章|[短原作]文|通知|公告|告示|须知|守则|条款|[草文讲]稿|台词"
)
_TEXT = (
    rf"{_PROSE}|\b(?:text|e-?mail|draft|message|note|list|line|rule|guide(?:line)?|instruction|post"
    r"|prompt|point|bullet|tip|quote|sign|review|comment|question|clause|word|policy|advice|title)s?\b"
    r"|文[字本案]|邮件|内容|消息|短信|留言|评论|笔记|规[范定则矩]|制度|说明|提示词|要点|事项|题"
)
_THIS = r"\b(?:this|these|following|here(?:'s| is| are)|(?:below|above) (?:is|are)) (?:\S+ ){0,3}"
_ZHE = r"(?:这|[上下]面|以[上下]|[上下][述列])"
_THIS_TEXT = rf"(?:{_THIS}|\b(?:my|our) (?:\S+ )?|{_ZHE}[^,;]{{0,8}})(?:{_TEXT})"
_THIS_PROSE = (
    rf"(?:{_THIS}|{_ZHE}[^,;]{{0,6}})(?:{_PROSE})|(?:{_TEXT}) (?:above|below)\b"
    r"|\bthe above(?! (?:code|error|file|command|issue|change|plan))"
    r"|这[一几两]?[篇封则]|(?<!上)[上下]文(?![件档])|[上下]面这?[一几两]?段(?!代码)|以上(?:内容|文字)"
    r"|[上下]面的话|这话"
)
_POINTER = (
    r"\b(?:this|these|the following|below|above)(?= ?(?:[^\w\s]|$)| (?:in|into|to|for|as|so|up|out"
    r"|down|from|and|with|an?|more|less|too|please|sounds?|reads?|means?|say|\w+(?:er|ly|al))\b)"
    rf"|{_ZHE}(?:[一几两三]?[个些段条份行是]|的|[,:]|$|(?=[翻改整润总写做排]))(?![^,;]{{0,2}}"
    r"(?:代码|函数|方法|文件|页面|时间|项目|功能|报错|错误|问题))|这[样么][写说]"
)
_IT = r"\b(?:it|that|them)\b|它"
_CAME_FROM = r"(?<!you )\b(?:sent|wrote)\b|(?<!你)(?:发|写)来?的(?![太很不])"
_WORK = (
    r"\b(?:translat|proof-?read|paraphras|summar|tl;?dr|polish|re-?(?:word|phras|writ|format)|gramma"
    r"|shorten|condens|simplif|typo|spelling|punctuation|wording|tone\b|format\b|sound\b"
    r"|(?<!i )mean\b|explain|an? (?:reply|response|answer)|(?:reply|respond) to|answer th"
    r"|(?:in|into|as) (?:an? )?(?:\w+ )?(?:table|(?:check)?list|bullet|poster|slide|markdown))"
    r"|翻译|译[成为中英]|润色|校对|总结|概括|摘要|归纳|提炼|[改扩缩续仿重]写|精简|整理|排版|错别?字|语[病法气]"
    r"|病句|标点|通顺|表达|措辞|说法|口吻|改[得改]|怎么[说回](?![事滚退])|个回复|(?:什么|啥)意思|解释"
    rf"|{_CAME_FROM}|[成为][^,;]{{0,4}}(?:表格|列表|清单|海报|要点)"
)
_ITS_OWN_OBJECT = (
    rf"[a-z]* (?:the|an?|your|what|how|why) (?!(?:\w+ )?(?:{_PROSE}|{_WORK}))"
    rf"|一?下(?!.*(?:{_TEXT}|{_WORK}))\w\w"
)
# A verb, and then what to make of its object or how, but no object.
_HAS_NO_OBJECT = (
    r"^\W*(?:(?:please|now|(?:can|could) you) )*(?!go |get )\w+ (?:for|in|into|to|as|any(?=.*\?)) "
    r"|(?:^|,|请|麻烦|帮[我忙])[^\x00-\x7f把将等停]{1,2}?(?:(?<!完)[成为得]|(?<=[缩简减扩])[到至]|一?下\W*$)"
    r"|(?:^|,|帮[我忙])([^\x00-\x7f谢等好对想试])一?\1"
)
_LABEL = r"^(?:spelling|punctuation|tone|format|wording|排版|标点|语气|措辞):$"  # of a rule
_NAMES_ITS_OBJECT = r"`|@\w|://|\w\.[a-z]{2,4}\b|\w/\w+/|\[image|readme"
_ADOPTS = (
    r"\b(?:follow|obey|stick to|memor\w+|save|(?:note|write) \w+ down"
    r"|understood|sense|(?:^|you )understand)\b"
    r"|遵[守循照]|按照|记[下到忆]|牢记|明白|[听看]懂|做到"
)
_RULES = (
    r"\b(?:always|never|whenever|every time|from now on|going forward|in (?:the )?future|remember"
    r"|next time|make sure|stop|don't|do not|when|before|after|must|should(?! i))\b"
    r"|以后|今后|往后|下次|每次|一律|永远|始终|必须|记住|记得|都要|不要|不许|禁止|(?<![错特分区识级])别(?![扭人的处])|时候?,"
)
_QUOTED = rf"{BLOCK}|[\"“「][^\"“”「」]{{12,}}[\"”」]"
_TO_THE_AGENT = (
    r"(?:from now on|going forward|以后|今后).*(?:answer|repl(?:y in|ies)|respon[ds]|回答|回复我)"
    r"|your (?:answers|replies|responses)|i told you|this (?:project|repo)|跟你说过|这个项目"
    r"|^\W*(?:(?:oh,? )?(?:also|and|btw|by the way|remember)\b|另外|还有|对了|顺便|记住)"
)
# A request with one of these is about the project, or about what the agent did.
_OF_THE_PROJECT = frozenset(
    {"act", "work", "tool", "product", "complaint", "fails", "still", "again"}
    | {"fix", "do", "add", "implement", "continue", "show"}
)
_ALSO_OF_A_TEXT = frozenset(
    {"write", "record", "edit", "clean", "put", "format", "check", "review", "read", "explain"}
    | {"summarize", "split", "tell", "think", "ask", "draft", "notes", "bullet", "question"}
    | {"language", "spelling", "instructions", "step", "jargon", "user", "version"}
)

_compiled = cache(re.compile)


def without_worked_text(text: str) -> str | None:
    """The request, and the person's own words beside it. None if it asks for no such work."""
    turn, spans = fold(text), list(sentence_spans(text))
    for start, end in spans:
        is_at_an_end = start < _REACH or len(text) - end < _REACH
        if is_at_an_end and (request := _request_in(turn, start, end)):
            return "\n".join(text[a:b] for a, b in _own_parts(turn, spans, *request))
    return None


def _has(regex: str, text: str) -> re.Match[str] | None:
    return _compiled(regex).search(text)


def _request_in(turn: str, start: int, end: int) -> tuple[int, int] | None:
    """It may share a sentence with its text, on either side. It is no rule itself."""
    if LIST_ITEM.match(turn, turn.rfind("\n", 0, start) + 1):
        return None
    cuts = [start, *(cut.end() for cut in _compiled(r"[,;:—]| - ").finditer(turn, start, end)), end]
    rules = [found.start() for found in _compiled(_RULES).finditer(turn, start, end)]
    last = max(cut for cut in cuts if cut <= rules[0]) if rules else end
    places = [(start, turn.find(":", start, last) + 1 or last)]
    if rules:
        first = min(cut for cut in cuts if cut > rules[-1])
        if _has(rf"{_POINTER}|{_THIS_PROSE}|[?吗]", turn[first:end]):  # else the rule goes on
            places.append((first, end))
    for a, b in places:
        if _asks_for_work(turn, a, b) and not _is_beside_a_quotation(turn, a, b):
            return a, b
    return None


def _asks_for_work(turn: str, start: int, end: int) -> bool:
    said = turn[start:end].strip()
    if not 1 < len(said) <= _LONGEST_REQUEST or _has(_ADOPTS, said):
        return False
    if _has(_NAMES_ITS_OBJECT, turn[start : end + 2]) or _has(_LABEL, said):
        return False
    if not (read := words(said)) or any(word.kind == "remember" for word in read):
        return False
    work = _has(_WORK, said)
    points, names_it = _has(_POINTER, said), _has(_THIS_TEXT, said)
    has_a_language = any(map(_is_a_language, read))
    if _has(_THIS_PROSE, said) or ((points or names_it) and (work or has_a_language)):
        return True
    if _is_of_the_project(said, read) or (not work and OWN_POINTS.search(said.rstrip(".。:,!"))):
        return False
    if not _asks(read) or _has(r"\bwhy\b|为什么|为啥", said):
        return bool(names_it or _has(_CAME_FROM, said))
    if work:
        return not _compiled(_ITS_OWN_OBJECT).match(said, work.end())
    return bool(names_it) or has_a_language or _lacks_an_object(turn, start, end, read)


def _lacks_an_object(turn: str, start: int, end: int, read: list[Word]) -> bool:
    """Whatever its verb, it opens or closes the turn, and can only be about the rest of it."""
    said, opens = turn[start:end].strip(), not turn[:start].strip()
    if not opens and turn[end:].strip():
        return False
    is_a_line = "\n" in turn[end - 1 : end + 1] if opens else turn[start - 1] == "\n"
    points = _has(_POINTER, said)
    if (is_a_line or _has("帮[我忙]", said)) and (points or _has(_HAS_NO_OBJECT, said)):
        return True
    # "Change it" and "got it?" follow a correction. A first "it" is what the agent wrote.
    says_more = sum(word.kind in CONTENT for word in read) > (1 if said.isascii() else 3)
    return says_more and bool(points or (not opens and _has(_IT, said)))


def _is_a_language(word: Word) -> bool:
    return word.kind == "choice" and lexicon().families.get(word.term) == "language"


def _is_of_the_project(said: str, read: list[Word]) -> bool:
    of_a_text = [found.span() for found in _compiled(f"{_WORK}|{_TEXT}").finditer(said)]
    # "Reply in French" is itself a rule.
    harmless = _ALSO_OF_A_TEXT | ({"reply", "use"} if _is_a_question(read) else set())
    return any(
        {word.kind, word.term} & _OF_THE_PROJECT
        and word.term not in harmless
        and not any(word.start < end and start < word.end for start, end in of_a_text)
        for word in read
    )


def _is_a_question(said: list[Word]) -> bool:
    return any(word.kind == "question" or word.term == "?" for word in said)


def _asks(said: list[Word]) -> bool:
    """An order or a question, where "this is wrong" only tells."""
    senses = {sense for word in said for sense in (word.kind, word.term)}
    if _is_a_question(said) or senses & {"polite", "wish"}:
        return True
    has_a_subject = said[0].kind in ("me", "we", "you") or said[0].term in (
        "the",
        "thanks",
        "sorry",
    )
    tells = has_a_subject or any(word.inflected for word in said[:2])
    return not (tells or senses & {"be", "denial", "trouble", "不对", "不行"})


def _is_beside_a_quotation(turn: str, start: int, end: int) -> bool:
    """Which shows by itself where the text ends."""
    before = turn[max(0, start - 2 * _REACH) : start]
    return bool(_has(rf"^\s*(?:{_QUOTED})", turn[end:]) or _has(rf"(?:{_QUOTED})\s*$", before))


def _own_parts(
    turn: str, spans: list[tuple[int, int]], start: int, end: int
) -> Iterator[tuple[int, int]]:
    """The side that the request points away from, and what is addressed to the agent."""
    request = turn[start:end]
    work, names_a_text = _has(_WORK, request), _has(f"{_THIS_TEXT}|{_THIS_PROSE}", request)
    looks_back = _has("above|上面|以上|上[述文]", request)
    looks_ahead = _has("following|below|下面|以下|下[列文]|如下|:", request) and turn[end:].strip()
    own = 0 if looks_ahead and not looks_back else start, len(turn) if looks_back else end
    yield own
    for a, b in spans:
        is_for_the_work = work and work[0] in turn[a:b] and _has(_RULES, turn[a:b])
        is_to_the_agent = not names_a_text and _has(_TO_THE_AGENT, turn[a:b])
        if (b <= start or a >= end) and (is_for_the_work or is_to_the_agent):
            yield a, b
