"""Knows the sentences that give a fact: what a thing is or can do, or what the writer learned."""

import re

from revolved_rules.lessons.notes.sentences import skimmed
from revolved_rules.lessons.notes.vocabulary import mentions
from revolved_rules.text.lexicon import fold
from revolved_store.values.phrase import language_of

KIND = (
    "(?:tool|toolkit|library|framework|package|plugin|extension|cli|tui|command|utility|app|service"
    "|database|engine|runtime|server|client|manager|linter|formatter|checker|compiler|bundler"
    "|runner|editor|language|format|protocol|standard|system|platform|model|algorithm|index"
    "|structure|technique|method|way|approach|pattern|practice|process|workflow|concept|metric"
    "|replacement|alternative|wrapper|proxy|layer|store|feature|generator|parser"
    "|notebook|orm|sdk|api|shell|queue|cache|scheduler|debugger|profiler|agent|strategy|architecture)"
)
_ABLE = r"(?:can|cannot|can['’]t|(?:now |only |also )?(?:let|allow|support|provide|replace)s) "
VERB = (
    rf"(?:{_ABLE}|(?:now |only |also |\w+ly )?(?:reduce|convert|generate|read|run|use|cache|store"
    "|work|require|cut|handle|turn|give|keep|ignore|skip|ship|combine|split|build|check|install"
    "|resolve|render|compile|find|make|add|manage|show|record|trade|track|parse|stream|detect"
    "|validate|offer|expose|wrap|pin|load|write|create|break|reject|return|take|print|list|catche"
    "|speed|improve|avoid|prevent|remove|lock|block|retrie|querie|searche|watche|sync|rewrite"
    "|format|measure|compare|send|call|treat|need|default|drop|automate|extract|merge)s )"
)
# A code span, a word with a capital or a digit in it, or a command's name such as pre-commit.
_NAME = r"(?:`[^`]+`|[a-z]*[A-Z\d][\w.+#/-]*|[a-z]+(?:[-_.][a-z]+)+)"
_GLOSS = r"(?:\([^()]{1,50}\) )?"
_OF_A_KIND = rf"(?:[\w/+.-]+,? ){{0,5}}{KIND}\b"
_DEFINITION = re.compile(
    rf"(?P<name>(?:[\w`.+#/-]+ ){{1,4}}?){_GLOSS}(?:(?:is|are) (?:an?|the) {_OF_A_KIND}|refers to )"
    rf"|(?P<label>{_NAME}(?: {_NAME})?|[a-z]+)(?::| [—–-]) [Aa]n? {_OF_A_KIND}"
)
_CHINESE_DEFINITION = re.compile(
    r"(?P<name>[^,。:(]{2,24}?)(?:\([^()]{1,40}\))? ?"
    r"(?:(?:是|:(?=一))[^。]{0,50}(?:工具|库|框架|插件|引擎|运行时|协议|格式|语言|平台|模型|算法"
    r"|方法|技术|模式|流程|做法|[理务译辑包]器|系统|方案)(?:[,。;]|$)|是指|指的是)"
)
_ABILITY = re.compile(
    rf"(?!`-|`[^`]*[(<])(?P<name>(?:{_NAME} ){{1,3}}|[a-z]+ ){_GLOSS}"
    rf"(?:{_ABLE}|(?:is|are) (?:\S+ ){{1,2}}(?:faster|smaller|cheaper) |(?P<does>{VERB}))"
)
_CHINESE_ABILITY = re.compile(
    r"(?P<name>[`a-z][\w`.+#/ -]{1,24}?|[^,。:(]{2,8}\([a-z][^()]{1,30}\)) ?"
    r"(?:可以|(?<![可性功不])能够?|支持|支援|用于|用来|比[^,]{1,16}[快小省])"
)
_CLAUSE = re.compile(
    rf"(?:\S+ ){{1,7}}?(?:{VERB}|(?:is|are|has|have|does|do|keep|let|make)(?:n['’]t)? )"
)
_CHINESE_PREDICATE = re.compile(r"[是能会比只要]|可以|支[持援]|默认|预设|自[带动]|不|区分|用[来于]")
# What the writer did, which lists of things learned also hold.
_ACTIVITY = re.compile(
    r"[^,]{0,4}(?:理解|掌握|熟悉|实现了|完成|解决了|学习|学会|了解|复习|如何|怎么)"
    r"|(?:[a-z]+ed|got|did|wrote|built|a lot|more|about)\b (?!\w+s )"
)
_IMPLIED_SUBJECT = (
    (re.compile(r"it['’]s "), "{} is "),
    (re.compile(rf"it (?=is |{VERB})"), "{} "),
    (
        re.compile(rf"(?=an? {_OF_A_KIND}(?:[,.]| (?:for|that|which|with|written|built|to) ))"),
        "{} is ",
    ),
    (
        re.compile(r"(?=(?:about |roughly |much )?(?:[\d.]+[x×] )?(?:faster|smaller) than)"),
        "{} is ",
    ),
    (re.compile(r"(?=(?:can|supports|lets) )"), "{} "),
    (re.compile(r"它|(?=可以|支持|支援|[^,a-z]{0,6}比[^,]{1,16}[快小省])"), "{} "),
    (re.compile(r"(?=一[个款种])"), "{} 是"),
)
_NOT_A_SUBJECT = re.compile(
    r"(?:The|An?|One|Each|Every|No|Some|Another|If|When|You|We) |\w+ can be "
    r"|在|如果|当|对于|然后|所以"
)


def describes(sentence: str) -> bool:
    return bool(defined_in(sentence) or able_in(sentence, by_any_verb=True))


def defined_in(sentence: str) -> str:
    """The name of what the sentence defines."""
    if _NOT_A_SUBJECT.match(fold(sentence) if language_of(sentence) == "zh" else sentence):
        return ""  # a part of the thing, which means little away from its note
    found = _DEFINITION.match(sentence) or _CHINESE_DEFINITION.match(fold(sentence))
    name = (found["name"] or found["label"]).strip() if found else ""
    return "" if mentions(name, "labels") else name


def able_in(sentence: str, by_any_verb: bool) -> str:
    """The name of what can do something. "Can" stays true; "CI runs twice" may not."""
    if _NOT_A_SUBJECT.match(sentence):
        return ""
    if found := _ABILITY.match(sentence):
        return found["name"].strip() if by_any_verb or not found["does"] else ""
    found = _CHINESE_ABILITY.match(fold(sentence))
    return found["name"].strip() if found else ""


def is_a_clause(text: str) -> bool:
    if language_of(text) == "zh":
        return bool(_CHINESE_PREDICATE.search(fold(text))) and not _ACTIVITY.match(fold(text))
    return bool(_CLAUSE.match(text)) and not _ACTIVITY.match(fold(text))


def has_a_name(text: str) -> bool:
    """In Chinese, a program's name stands out by its letters."""
    return bool(re.search(r"[A-Za-z]{2}", text[:16]))


def with_subject(sentence: str, subject: str) -> str:
    """A note about one thing calls it "it", or leaves it out."""
    for opening, wording in _IMPLIED_SUBJECT:
        if found := opening.match(fold(sentence)):
            rest = sentence[found.end() :]
            return wording.format(subject) + rest[:1].lower() + rest[1:]
    return sentence


_STAMP = r"(?:[\d:./-]{4,16}[ :,-]*)?"
_WHEN = (
    rf"{_STAMP}(?:(?:today|yesterday|this week|recently),? |[今昨]天|最近|[这本]周|[上下]午|刚刚?)?"
    r"(?:(?:i|we)(?:['’]ve| have)? |我们?)?(?:(?:just|also|finally) )?"
)
_LATELY = r"(?: (?:today|yesterday|this week|recently))?"
# What follows one of these is the fact.
_ANNOUNCEMENT = re.compile(
    _WHEN + r"(?:(?:til|learn(?:ed|t)|discovered|reali[sz]ed|found out|found(?= that)"
    r"|(?:it )?turns out|(?:takeaway|(?:key )?finding|gotcha|new (?:tool|concept|workflow))(?=:))"
    rf"\b{_LATELY}(?P<that> that\b)?|才?(?:学到|学会|了解到|得知)了?|才知道|踩坑|踩了一?个坑"
    r"|(?P<noticed>才?发现了?|原来(?![的是]))|新(?:工具|概念|知识|流程|工作流)(?=:))[ :,—-]*"
)
# A thing is met, and then said to be or do something, often in the next sentence.
_MEETING = re.compile(
    _WHEN + r"(?:(?:discovered|found(?: out about)?|came across|(?:learn(?:ed|t)|read) about"
    r"|(?:started|been) (?:using|trying)|tr(?:ied|ying)(?: out)?|look(?:ed|ing) (?:into|at)"
    r"|play(?:ed|ing)(?: around)? with|(?:switched|moved) to|new \w+:) )"
    rf"(?P<kind>an? (?:[\w-]+ ){{0,2}}{KIND}{_LATELY}(?: called| named|[,:]) )?"
    r"(?!(?:an?|the|to|it|some|that|this|my|our|how|why|what|out)\b)"
    rf"(?P<name>`[^`]+`|[\w.+#/-]*[\w+#](?: [\w-]+){{0,3}}?){_LATELY}"
    rf"(?: (?:for|on) [^,.:;]{{3,40}})?"
    r"(?:(?:, which|(?(kind) (?:that|which)|(?!))|(?:[.:;,]| [—–-]) it)"
    rf"(?:['’]s (?P<is>)| (?={VERB}|is ))|(?:[,:]| [—–-]) (?=an? )(?P<a>))"
)
_CHINESE_MEETING = re.compile(
    _WHEN
    + r"(?:发现|学习?|学到|了解到?|研究|调研|看到|接触|试用?|尝试|体验|开始[使试]?用)了?一?下?"
    r"(?:[一了]?[个款种][^,:。]{0,8}?"
    r"(?:工具|库|插件|框架|命令|概念|方法|流程|软件|项目)(?:,?叫做?)?[:,]?)? ?"
    r"(?P<name>[`a-z](?:(?!可以|支[持援]|[能是比会])[^,:。]){0,22}?|(?<=[叫做:])[^,:。]{2,10}?)"
    r" ?[,:。] ?它?"
    r"(?=可以|能|支持|支援|是|比|用[来于]|通过|就是|指的是|(?P<a>一[个款种]))"
)
# These are part of the fact, and a name must follow.
_TRIAL = re.compile(
    _WHEN + r"(?P<verb>(?:tried(?: out)?|(?:switched|moved|migrated)(?: from \S+)? to|started using"
    r"|adopted|benchmarked|replaced \S+ with) "
    r"|(?:试用?了一?下?|改用了?|(?:[把从][^,。]{2,20})?(?:换成|换到|迁移到)了?|开始用|实测了?) ?)"
    r"(?!\w+ing )"
)
_NARRATION = re.compile(
    r"we |我们|发现|原来|看到|尝试|了解|学习(?!了)|(?:it )?turns out|gotcha|takeaway"
)
_TROUBLE = re.compile(r"\b(?:failure|error|bug|issue|problem|crash|ticket)|问题|报错|故障|异常")
_OUTCOME = re.compile(
    r"\b(?:fast|quick|slow|small|simpl|clean|cheap|better|worse|second|minute|half|twice|because"
    r"|handle|support|work|read|cut|save|without|no longer|from \d\S*(?: \w+)? to \d)"
    r"|[快慢省好秒]|分钟|支持|可以|能|不用|[降缩减]到"
)
# In most passages no sentence opens as any of these do, and they need not be cut into sentences.
_CUES = re.compile(
    rf"[\n.!?。][^\w\n.!?。]*+{_WHEN}\W*+(?:til\b|learn|discovered|reali|found|(?:key )?finding"
    r"|(?:it )?turns out|takeaway|gotcha|new |tried|trying|switched|moved|migrated|started|been"
    r"|adopted|benchmarked|replaced|came across|read about|look|play"
    r"|才?(?:学|了解|得知|知道|发现)|踩|原来|新|研究|调研|看到|接触|尝?试|体验|开始|改用|实测"
    r"|(?:[把从][^,。]{2,20})?(?:换|迁移))"
)


def may_report_a_discovery(passage: str) -> bool:
    return bool(_CUES.search("\n" + skimmed(passage)))


def discovery_in(sentence: str, following: str, is_a_record: bool) -> str:
    """Outside a record of the writer's own work, "we find" is a tutorial's way of speaking."""
    if not is_a_record and _NARRATION.match(fold(sentence)):
        return ""
    gap = " " if sentence[-1].isascii() else ""
    return (
        _thing_met(f"{sentence}{gap}{following}", len(sentence))
        or _announced(sentence)
        or _trial(sentence, gap, following)
    )


def _thing_met(text: str, first_end: int) -> str:
    """ "Found mise, which pins runtimes" gives "mise pins runtimes"."""
    if met := _MEETING.match(fold(text)):
        link = " is " if met["is"] is not None or met["a"] is not None else " "
    elif met := _CHINESE_MEETING.match(fold(text)):
        link = " " * text[met.end("name") - 1].isascii() + "是" * bool(met["a"])
    else:
        return ""
    if _TROUBLE.search(met["name"]):
        return ""
    said = text[met.end() : first_end if met.end() < first_end else None]
    return f"{text[met.start('name') : met.end('name')]}{link}{said}"


def _announced(sentence: str) -> str:
    announcement = _ANNOUNCEMENT.match(fold(sentence))
    if not announcement:
        return ""
    fact = sentence[announcement.end() :]
    if announcement["noticed"]:
        # 发现 mostly opens the account of a fault, or a step in an argument.
        return fact if has_a_name(fact) and mentions(fact, "lasting") else ""
    return fact if announcement["that"] or is_a_clause(fact) or describes(fact) else ""


def _trial(sentence: str, gap: str, following: str) -> str:
    folded = fold(sentence)
    trial = _TRIAL.match(folded)
    if not trial or not re.match(r"`|(?!(?:an?|the|to|it|some) )[a-z]", folded[trial.end() :]):
        return ""
    # That a tool was tried is no knowledge without what came of it.
    fact = sentence[trial.start("verb") :]
    if _OUTCOME.search(folded, trial.end()):
        return fact
    if _OUTCOME.search(fold(following)):
        return f"{fact}{gap}{following}"
    return fact if "instead of" in folded and not folded.startswith(("tried", "i tried")) else ""
