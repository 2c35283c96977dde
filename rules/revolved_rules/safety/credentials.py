"""Finds the values in a lesson that is about a credential.

Redaction goes by known shapes, and must leave transcripts readable. This can afford to be stricter:
what it mistakes costs one lesson, and what it misses would be written to a tracked file.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

PASSWORD = (
    r"pass[ -]?(?:word|phrase|code)|passw(?:d|ort)|\bp/w"
    r"|(?<![a-z])(?:pwd?|psk)(?![a-z])|密[码碼]|口令|暗[号號]"
    r"|(?:解[压壓锁鎖]|提取|开机|開機|锁屏|门禁|門禁)[码碼]"
)
_PIN = (
    r"(?<![a-z])(?:(?-i:PIN)|otp|pass(?= ?[:=])|pin(?= ?(?:is|code|[:=是：码碼])))"
    r"(?: code| ?[码碼]|(?![a-z]))"
)
_KEY = (
    r"token(?![a-z])|secret|credential|(?<![a-z])creds?\b|(?:api|access|licen[cs]e)[ _-]?key"
    r"|(?<=_)key\b|(?:access|recovery|backup|unlock|security|door|2fa) code"
    r"|[密秘私金][钥鑰]|令牌|權杖|[凭憑][证據据證]|(?:验证|驗證|授权|授權|激活|访问)[码碼]"
)
_SIGNING_IN = (
    r"\b(?:log|sign)(?:g?ing|g?ed|s)?[ -]?(?:in|on)(?:to)?\b|\bauth(?:enticat|oriz|\b)|\bunlock"
    r"|\bdecrypt|\bsudo -S|identified by|登[录錄陆入]|[账帐帳][号號户]|解[锁鎖密]"
)
ACCESS = rf"(?i){PASSWORD}|{_PIN}|{_SIGNING_IN}|(?:store|key|require)pass|\bwi-?fi\b|\bcreds\b"
ABOUT = rf"{ACCESS}|{_KEY}|\b(?:key|bearer|cookies?)\b|pass\b"

_CHUNK = r"(?:(?![\"'`,;|=<>()\[\]{}\\])[!-~])+"
_REFERENCE = r"""(?x)
    [$%~./-].* | @[a-z].* | .*://.* | .*\.[A-Za-z]{1,8}(?:[/:#].*)?   # a variable, path or address
  | [A-Z][A-Z\d]*(?:_[A-Z\d]+)+ | [\w/-]+@(?:v?[\d.]{1,2}(?:\.\w+)*|latest|main|localhost)
"""
_TECHNICAL_NAME = (
    r"(?i)(?:sha|aes|rsa|curve|base|utf|argon|pbkdf|oauth|auth|pkcs|chacha|poly|secp|tls|rfc|iso"
    r"|http|fido|python|ipv|web"
    # A password may well hold these by chance, so they must begin a word.
    r"|(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))(?:md|[hrep]s|ed|x|b|u?int|v))"
    r"(?:\d{1,2}|128|192|256|384|509|512|\d{1,3}(?<=19)9?"
    r"|25519|1305|2048|4096|[6-9]\d{3})(?:[kr]1)?(?!\d)|(?<=[a-z])365\b"
    r"|[bs]crypt|\b[a-z]\d\d?[a-z]\b|[es]c?[23]\b"
)
_DESCRIBES = r"""(?xi) \w+(?:ed|ing|ly|[ai]ble|ive|ory|ent|al|less|ous|[st]ion|ity|ness)
  | [a-z]{1,3}|(?:in)?valid|wrong|(?:in)?correct|empty|blank|weak|strong|long|short|same|safe
  | null|none|fine|good|okay|there|here|unknown|unset|private|public|random|plaintext
  | enough|that|this|what|mine|yours|string|text|true|false
  | (?:un)?necessary|never|always|only|also|just|still|elsewhere|local"""

# Where a sentence puts a value: after the credential's name, or before "as the password".
_CLAUSE_ENDS = (
    r"(?=$|[,;|)<]|[.!?](?: |$)| ?[^ -~]| (?:and|as|for|on|in|when|if|but|so|to|now|-)\b)"
)
_VALUE = rf"""(?P<quote>["'`“「*]+)?(?P<value>{_CHUNK}?)(?:["'`”」*]+|{_CLAUSE_ENDS})"""
_OF = r"(?: (?:for|of|on|to) (?:\S{1,30} ){0,3}?\S{1,30}?)?"
_IS = (
    rf"{_OF}(?: (?:is|was|stays|remains|(?:should|must|will) be)(?: (?:now|always|still|just))?:?"
    r"| (?:is |was )?(?:now|(?:set|changed|reset) to)| ?(?:[:=：|>→]|->))"
    r"|[^\W\x00-\x7f]{0,5}?[是为為成填][了：:]?"
)
_PLACES = (
    rf"(?i)(?:(?P<password>{PASSWORD}|{_PIN})|{_KEY})[*`\"']*"
    rf"(?:(?P<said>{_IS})|用|输入)? ?{_VALUE}",
    rf"(?i)\b(?:re)?(?:set|change)\b.{{0,30}}(?P<password>{PASSWORD})(?P<said> to) {_VALUE}",
    rf"(?i)(?:\b(?:use|enter|type|with)|[用填入]) ?{_VALUE} ?(?P<said>as|for|at|[作当]为?)"
    rf"(?: \w+){{0,2}} ?(?P<password>{PASSWORD}|{_PIN})",
    rf"(?i)(?:{_SIGNING_IN}|credentials|creds).{{0,40}}?(?:\b(?:as|user) \S+ (?:with|using) "
    rf"|(?P<password>\b(?:admin|root|test|demo|guest|user)\w*|@[\w.]+) ?[/:] ?){_VALUE}",
)


@cache
def _compiled(regex: str) -> re.Pattern[str]:
    return re.compile(regex)


def credential_values(text: str) -> set[str]:
    """Each line is judged alone. The less it says of credentials, the odder a value must be."""
    values = set[str]()
    for line in text.splitlines():
        words = list(_words(line))
        values.update(filter(looks_like_password, words))
        if _compiled(ABOUT).search(line):
            values.update(filter(looks_made_up, words), placed_values(line))
            joined = set(filter(is_run_together, words))
            values |= joined if joined and _compiled(f"{ACCESS}|{_KEY}").search(line) else set()
            values.update(filter(holds_a_digit, words) if _compiled(ACCESS).search(line) else ())
    return values


def repeats_credential(text: str, quotes: Iterable[str]) -> bool:
    """Whether the wording has kept a value, and dropped what gave it away."""
    words = {word for word in _words(text) if len(word) >= 6}
    lines = {line for quote in quotes for line in quote.splitlines()}
    sharing = "\n".join(line for line in lines if any(word in line for word in words))
    return any(map(is_distinctive, words & credential_values(sharing)))


def _words(line: str) -> Iterator[str]:
    for chunk in _compiled(_CHUNK).findall(_compiled(r"\b\w+://[!-~]+").sub(" ", line)):
        if not _compiled(_REFERENCE).fullmatch(chunk := chunk.strip("*").rstrip(".:?")):
            yield from re.split("[/:]", chunk)
        elif chunk.startswith("-"):
            yield chunk[2:]  # a value joined to its option


def looks_like_password(word: str) -> bool:
    """Made up to meet a site's rules: both cases and a digit, at a length that people type.

    A word and a number alone are as likely to be a product.
    """
    shape = r"(?![A-Za-z]+\d+[a-z]?$)(?=.*[a-z]{2})(?=.*[A-Z])(?=.*\d)[A-Za-z\d!@#$%^&*]{8,24}"
    return bool(_compiled(shape).fullmatch(word)) and looks_made_up(word)


def is_run_together(word: str) -> bool:
    """Several words with no space: no word of the dictionary is so long, or ends so."""
    shape = (
        r"[a-z]{12,}(?<![sy])(?<!ism|nce|ize|ise|ate|ure|tor|ter|zer|ger|tic)"
        r"|[a-z]{15,}(?<!ies|ism)"
    )
    return bool(_compiled(shape).fullmatch(word)) and is_unknown_word(word)


def looks_made_up(word: str) -> bool:
    """Whether it mixes letters with digits or symbols as no name, version or measure does."""
    if len(word) < 6 or _compiled(_REFERENCE).fullmatch(word):
        return False
    parts = re.split("[-_.]", _compiled(_TECHNICAL_NAME).sub("x", word))
    mixed = r"\d[A-Za-z]+\d|[A-Za-z]\d{3}|\d{3}[A-Za-z]{3}|\w[!@#$%^&]+\w|[A-Za-z]\d+[!@#$%^&]"
    return any(len(part) >= 6 and _compiled(mixed).search(part) for part in parts)


def holds_a_digit(word: str) -> bool:
    """Too little to go on, unless the sentence is about getting in."""
    if not _compiled(r"(?=.*[A-Za-z]{3})[A-Za-z\d]{8,24}").fullmatch(word):
        return False
    return bool(_compiled(r"[A-Za-z]\d").search(_compiled(_TECHNICAL_NAME).sub("", word)))


def placed_values(line: str) -> Iterator[str]:
    for place in _PLACES:
        for match in _compiled(place).finditer(line):
            value, is_said = match["value"], bool(match.groupdict().get("said"))
            is_glued = _compiled(r"(?a)\w[!-9;?-{]").match(line, match.start("value") - 1)
            if len(value) < 4 or is_glued or _compiled(_REFERENCE).fullmatch(value):
                continue
            if value.isdigit():
                found = bool(match["password"]) or (is_said and len(value) >= 6)
            elif match["password"] and is_said:
                found = not (describes(value) or _compiled(_TECHNICAL_NAME).fullmatch(value))
            else:
                is_named = is_said or match["password"] or match["quote"] or place is _PLACES[-1]
                found = bool(is_named) and is_unknown_word(value)
            if found:
                yield value


def describes(word: str) -> bool:
    """As in "the password is wrong"."""
    return bool(_compiled(_DESCRIBES).fullmatch(word.rpartition("-")[2]))


def _is_name(value: str) -> bool:
    return bool(_compiled(r"[-_.A-Za-z]+").fullmatch(value))


def is_distinctive(value: str) -> bool:
    """Whether it would be the same secret wherever else it stood."""
    return is_unknown_word(value) if value.isalpha() else len(value) >= 6 and not _is_name(value)


def is_unknown_word(word: str) -> bool:
    from revolved_rules.judge.section.vectors import vocabulary, written_words
    from revolved_rules.text.words import stem

    if len(word) < 6 or describes(word):
        return False
    words = written_words(_compiled(_TECHNICAL_NAME).sub("", word))
    return any(len(part) > 4 and stem(part) not in vocabulary() for part in words)
