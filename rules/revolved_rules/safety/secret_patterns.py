"""What secrets look like. Each pattern has an example, from which the tests remove it."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from revolved_rules.safety.credentials import (
    ABOUT,
    ACCESS,
    PASSWORD,
    holds_a_digit,
    is_run_together,
    is_unknown_word,
    looks_like_password,
    looks_made_up,
    placed_values,
)

MARK = "[redacted]"


class SecretPattern(NamedTuple):
    triggers: tuple[str, ...]  # it cannot match unless the lower-cased text holds one of these
    regex: str  # the group `secret` is removed
    example: str
    accepts: Callable[[re.Match[str]], bool] = bool


# Telling a secret from what merely stands in its place.

_STAND_IN = r"""(?xi)
    [$%<{\[(] | [.~@]{0,2}/ | [a-z]:\\ | \w+://      # a variable, placeholder, path or address
  | (?:your|my|the|example|some)[-_ ]? (?:\w+[-_ ])* (?:key|token|secret|password|here)
  | (?:\w+[-_])* (?:x{3,}|\*+|\.{3}|…) $
  | (?:true|false|none|null|nil|undefined|str|string|bool|boolean|int|number|bytes|any|text
      |required|optional|read|write|include|omit|same-origin|inherit|password|secret|token
      |flag|option|argument|and|or|to|is) $
"""
_VARIABLE_NAME = r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+"
_EXPRESSION = r"[&*!]?[A-Za-z_]\w*(?:(?:\??\.|::|->)[A-Za-z_]\w*)*(?:[(\[<].*|[?!])?"
_SECRET_HEADING = r"(?:word|pwd?|token|key|secret|[码碼令钥鑰牌])"
GETTING_IN_CHINESE = (
    *"密令钥鑰登账帐帳",
    *("解锁", "解鎖", "解压", "解壓", "暗号", "暗號", "提取", "授权", "授權", "激活"),
    *("开机", "開機", "锁屏", "门禁", "門禁"),
)
_GETTING_IN = (
    rf"{ACCESS}|\b(?:credentials|account (?:is|uses))\b|\bpass(?: is| 是)|, pass\b"
    r"|(?:protected|encrypted) with|[密秘][钥鑰]|加密|解[压壓]|(?:授[权權]|激活)[码碼]"
)
_PASSWORD_NAME = r"(?i)(?:pass(?:word|wd|phrase)?|pwd?)$"


@cache
def compiled(regex: str) -> re.Pattern[str]:
    return re.compile(regex, re.ASCII)


def _is_literal(match: re.Match[str]) -> bool:
    value = match["secret"]
    return not (
        MARK in value
        or compiled(_STAND_IN).match(value)
        or compiled(_VARIABLE_NAME).fullmatch(value)
    )


def _looks_random(value: str) -> bool:
    digit_runs = len(compiled(r"\d+").findall(value))
    capitals = sum(map(str.isupper, value))
    if digit_runs:
        return len(value) >= 8 and not value.replace(".", "").replace(",", "").isdigit()
    return len(value) >= 20 and 0.3 < capitals / len(value) < 0.7


def _is_credential(match: re.Match[str]) -> bool:
    return _is_literal(match) and _looks_random(match["secret"])


def _is_unbroken(value: str) -> bool:
    return bool(compiled(r"[A-Za-z\d]{12}").search(value)) and not value.count("/") > 2


def _is_no_word(match: re.Match[str]) -> bool:
    return _is_literal(match) and not compiled(r"[A-Z]?[a-z]+\.?|[A-Z]+").fullmatch(match["secret"])


def _is_spoken_password(match: re.Match[str]) -> bool:
    """In "the password is wrong", the last word is too ordinary to be a secret."""
    value = match["secret"]
    unlike_a_word = compiled(r"[\d!@#$%^&*+]").search(value) or match["quote"]
    ends_clause = not compiled(r" ?[\w(]").match(match.string, match.end())
    return (
        len(value) >= 4
        and _is_literal(match)
        and bool(unlike_a_word or (ends_clause and value.islower() and is_unknown_word(value)))
    )


def _is_named(match: re.Match[str]) -> bool:
    """For a pattern that starts after the name, since a search for that would be slow."""
    name = compiled(rf"(?xi){_SECRET_NOUN}(?:\s+value)?$")
    start = match.start()
    return bool(name.search(match.string, max(start - 50, 0), start)) and _is_literal(match)


def _is_beside_password(match: re.Match[str]) -> bool:
    value = match["secret"]
    if not looks_made_up(value) or compiled(r"[\da-f-]+").fullmatch(value):  # a commit or an id
        return False
    cue = ABOUT if looks_like_password(value) else f"(?i){PASSWORD}"
    return bool(compiled(cue).search(" ".join(_around(match))))


def _around(match: re.Match[str]) -> tuple[str, str]:
    text, (start, end) = match.string, match.span("secret")
    before, after = text[max(start - 50, 0) : start], text[end : end + 35]
    return before.rpartition("\n")[2], after.partition("\n")[0]


def _is_typed_to_get_in(match: re.Match[str]) -> bool:
    value, (before, after) = match["secret"], _around(match)
    is_a_field = compiled(r"\.\w+ ?[=!]= ?$").search(before[:-1])  # `user.login == …`
    if is_a_field or not (compiled(_GETTING_IN).search(f"{before} {after}") and _is_literal(match)):
        return False
    if looks_made_up(value) or holds_a_digit(value):
        return not compiled(r"[\da-f]+").fullmatch(value)  # a commit or an id
    if not (value[1:].islower() and is_unknown_word(value)):
        return False
    return is_run_together(value) or value in placed_values(f"{before}{value}{after}")


@lru_cache(1)
def _has_secret_column(text: str) -> bool:
    return bool(compiled(rf"(?i){_SECRET_HEADING}[ *]*\|.*\n[ |:]*-").search(text))


def _is_in_secret_column(match: re.Match[str]) -> bool:
    if not _has_secret_column(match.string):
        return False
    *above, row = match.string[max(match.start() - 8_000, 0) : match.start()].split("\n")
    table = [line.split("|") for line in takewhile(lambda line: "|" in line, reversed(above))]
    column = row.count("|") + 1
    if len(table) < 2 or len(table[-1]) <= column or not _is_literal(match):
        return False
    heading, value = table[-1][column].strip(" *"), match["secret"]
    if compiled(rf"(?i)(?:{PASSWORD})$").search(heading):
        return any(map(str.isalnum, value))
    return bool(compiled(rf"(?i){_SECRET_HEADING}$").search(heading)) and looks_made_up(value)


def _is_assigned_secret(match: re.Match[str]) -> bool:
    value, name = match["secret"], match["name"]
    if not _is_literal(match) or name == "PASS":  # a test runner's verdict
        return False
    is_quoted = bool(match["quote"])
    is_code = not is_quoted and compiled(_EXPRESSION).fullmatch(value)
    if is_code and compiled(r"[.(\[<]|::|->").search(value) and len(value) < 60:
        return False
    is_password = compiled(_PASSWORD_NAME).search(name)
    is_setting = match["sign"] == "=" and (name.isupper() or match["gap"] == "")
    if is_password and name.lower() not in ("pass", "pwd"):
        # In YAML a plain word is the value; in code and prose, more follows it.
        ends_line = match["sign"] == ":" and match.string.startswith("\n", match.end())
        is_word = is_code and not any(map(str.isdigit, value))
        is_value = value.isalpha() and value.islower() and (ends_line or is_unknown_word(value))
        return is_setting or not is_word or is_value
    if f"{name}= " in match[0] and not is_quoted:  # or it is emptied, as in `API_KEY= pytest`
        return _looks_random(value) or (name.isupper() and is_unknown_word(value))
    if name.isupper() and is_setting and name != "PWD":
        return len(value) >= 6 and not value.isdigit()
    return " " not in value and _looks_random(value)


# Keys that name their issuer. A trigger here is how the key's long unbroken run opens.


def _issued(triggers: str, regex: str, example: str) -> SecretPattern:
    return SecretPattern(tuple(triggers.split()), rf"{_RUN_START}(?P<secret>{regex})", example)


_RUN_START = r"(?:(?<![\w-])|(?<=\\[nt]))"
_FAKE = "0Fake0Example0"
ISSUED_KEYS = (
    _issued("sk-", r"sk-(?=[\w-]{0,60}\d)[\w-]{20,}", f"sk-ant-api03-{_FAKE * 3}"),
    _issued(
        "sk_ rk_ whsec_",
        r"(?:[sr]k_(?:live_|test_)?|whsec_)[A-Za-z\d]{20,}",
        f"sk_test_{_FAKE * 2}",
    ),
    _issued("ghp_ gho_ ghu_ ghs_ ghr_", r"gh[pousr]_[A-Za-z\d]{20,}", f"ghp_{_FAKE * 3}"),
    _issued("github_pat_", r"github_pat_\w{22,}", f"github_pat_{_FAKE * 3}"),
    _issued(
        "glpat glrt gldt glptt glsa", r"gl(?:pat|rt|dt|ptt|sa)[-_][\w-]{20,}", f"glpat-{_FAKE * 2}"
    ),
    _issued("xox xapp-", r"(?:xox[abeprs]|xapp)-[\w-]{16,}", f"xoxb-{_FAKE * 2}"),
    _issued("akia asia", r"A[KS]IA[A-Z\d]{16}\b", f"AKIA{'FAKE' * 4}"),
    _issued("ltai akid", r"(?:LTAI|AKID)[A-Za-z\d]{12,}", f"LTAI{_FAKE}"),
    _issued("aiza ya29. gocspx-", r"(?:AIza|ya29\.|GOCSPX-)[\w-]{24,}", f"AIza{_FAKE * 3}"),
    _issued("pypi-", r"pypi-Ag[\w-]{30,}", f"pypi-Ag{_FAKE * 3}"),
    _issued("sg.", r"SG\.[\w-]{16,}\.[\w-]{16,}", f"SG.{_FAKE * 2}.{_FAKE * 2}"),
    _issued("aa", r"(?:bot)?\d{8,10}:AA[\w-]{30,}", f"123456789:AA{_FAKE * 3}"),
    _issued("age-secret", r"AGE-SECRET-KEY-1\w{40,}", f"AGE-SECRET-KEY-1{'FAKE' * 12}"),
    _issued(
        "npm_ hf_ gsk_ r8_ ntn_ sbp_ shp dop_ doo_ dor_ lin_ dckr_ sb_ secret_ napi_ phx_ sntry",
        r"(?:npm|hf|gsk|r8|ntn|sbp|shp(?:at|ss|ca)|do[opr]_v1|lin_api|dckr_pat|(?:sb_)?secret"
        r"|napi|phx|sntry[su])_[A-Za-z\d]{27}[\w-]*",
        f"hf_{_FAKE * 3}",
    ),
    _issued(
        "xai- pplx- tvly- nvapi- tskey-",
        r"(?:xai|pplx|tvly|nvapi|tskey)-(?=[\w-]{0,40}\d)[\w-]{28,}",
        f"xai-{_FAKE * 3}",
    ),
    _issued(
        "eyj",
        r"eyJ[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]+)*",
        f"eyJ{_FAKE}.eyJ{_FAKE}.{_FAKE}",
    ),
)

# Secrets known by what stands before them.

# A quoted value runs to its closing quote, even inside JSON that is itself inside a string.
_VALUE = r"""(?P<quote>\\?["'`])?(?P<secret>(?(quote)
    (?![\s,;)+])(?:(?!(?P=quote))[^\n]){1,4000}+(?=(?P=quote))
  | (?![=>:|-])(?:(?!["'`,;&)}\\])[!-~])++ ))"""
_SPOKEN_VALUE = r"""(?P<quote>["'`“「])?(?P<secret>(?:(?!["'`,;)])[!-~])*(?!["'`,;).:?])[!-~])"""
_SECRET_NOUN = r"""(?:pass(?:word|wd|phrase)? | pwd | (?<![a-z])pw | secret
  | token | credentials? | auth
  | (?:api|access|secret|private|app|auth|master|license|signing|encryption|account|admin|role
      |subscription)[-_]?key | (?-i:_KEY) | secret_key_base)"""
# Passes over most words before they are searched, letter by letter, for such a noun.
_IS_ASSIGNED = r"""(?=[\w-]{1,80}+[\\"'*\]]{0,2}+[ ]{0,20}+[:=])"""
_NOUN_TRIGGERS = ("pass", "pw", "secret", "token", "key", "auth", "credential")
_GETTING_IN_TRIGGERS = (
    *("pass", "pw", "cred", "log", "sign", "auth", "unlock", "crypt", "protected"),
    *("account", "wifi", "wi-fi", *GETTING_IN_CHINESE),
)
_CHINESE_IS = r"(?:[ :=]|：|就?是|[为為]|[改换換设設]置?[成为為]了?){0,4}"
_SAME_COMMAND = r"[^\n|;&]{0,200}?"

LABELLED_SECRETS = (
    SecretPattern(
        ("hook",),
        r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks|/bot/v2/hook)/"
        r"(?P<secret>[\w/-]{20,})",
        f"https://hooks.slack.com/services/T0/B0/{_FAKE * 2}",
    ),
    SecretPattern(
        ("private key",),
        # A key that was cut short has no last line.
        r"(?P<secret>-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
        r"(?:(?:[^-]|-(?!----))*+-----END [A-Z ]{0,40}-----|(?:(?:\s|\\n)*+[\w+/=]{16,})+))",
        f"-----BEGIN PRIVATE KEY-----\n{_FAKE * 4}\n-----END PRIVATE KEY-----",
    ),
    SecretPattern(
        ("://",),
        r"://[^\s/:@\"']{0,100}:(?P<secret>[^\s/\"']{1,300})@(?=[\w\[$])",
        f"postgres://ann:{_FAKE}@db.example.com/shop",
        _is_literal,
    ),
    SecretPattern(
        ("://",),
        r"://(?P<secret>\w{20,300})@",
        f"https://{_FAKE * 2}@git.example.com/shop.git",
        _is_credential,
    ),
    SecretPattern(
        ("://",),
        r"(?i)[?&](?:key|sig|code|(?:x-amz-|x-goog-)?signature)=(?P<secret>[\w%+/=.-]{16,})",
        f"https://example.com/map?key={_FAKE * 2}",
        _is_credential,
    ),
    SecretPattern(
        ("auth",),
        r"(?i)authorization[\\\"']{0,2} ?[:=] ?[\\\"']{0,2}"
        r"(?P<scheme>(?:bearer|basic|token|bot|apikey) +)?+"
        r"(?P<secret>[\w+/=.~|:-]{6,}+)(?!\()",
        f"Authorization: Basic {_FAKE}==",
        lambda match: _is_credential(match) or (bool(match["scheme"]) and _is_no_word(match)),
    ),
    SecretPattern(
        ("bearer",),
        r"(?i)bearer +(?P<secret>[\w+/=.~|-]{7,}[\w=])",
        f"send Bearer {_FAKE}",
        _is_credential,
    ),
    SecretPattern(
        ("cookie",),
        r"(?i)cookie[\\\"']{0,2}[: ] ?[\\\"']{0,2}[\w.-]{1,80}=(?P<secret>[^\n\\\"']{8,})",
        f"Cookie: session={_FAKE}",
        _is_literal,
    ),
    SecretPattern(
        ("curl",),
        rf"curl\b{_SAME_COMMAND} (?:-u ?|--user[ =])[\"']?[^\s:]{{0,100}}:(?P<secret>[^\s\"']+)",
        f"curl -u ann:{_FAKE} https://example.com",
        _is_literal,
    ),
    SecretPattern(
        ("mysql", "mariadb", "sshpass", "login", "mongo", "redis-cli", "zip", "7z", "rar"),
        rf"(?x)(?:(?:mysql|mariadb){_SAME_COMMAND}[ ]-p | sshpass[ ]-p[ ]?"
        rf" | (?:login|mongo\w{{0,8}})[ ]{_SAME_COMMAND}(?<=[ ])-p[ ]"
        rf" | \b(?:un)?zip(?=[ ]){_SAME_COMMAND}[ ]-P[ ]"
        rf" | \b(?:7za?|(?:un)?rar)[ ]{_SAME_COMMAND}[ ]-p"
        rf" | redis-cli{_SAME_COMMAND}[ ]-a[ ]){_VALUE}",
        f"mysql -u root -p{_FAKE}",
        _is_literal,
    ),
    SecretPattern(
        _NOUN_TRIGGERS,
        rf"(?xi)--(?P<name>(?!no-)[\w-]{{0,30}}?{_SECRET_NOUN})(?P<gap>)(?P<sign>[ ]){_VALUE}",
        f"deploy --api-key {_FAKE}",
        lambda match: (
            _is_assigned_secret(match)
            or (match["name"].endswith("password") and _is_literal(match))
        ),
    ),
    SecretPattern(
        _NOUN_TRIGGERS,
        rf"(?xi)\b{_IS_ASSIGNED}(?P<name>\w{{0,60}}?{_SECRET_NOUN})[\\\"'*\]]{{0,2}}"
        rf"(?P<gap>[ ]{{0,20}})(?P<sign>:=|=>|[:=])\*{{0,2}}[ \t]{{0,20}}{_VALUE}",
        f'{{"client_secret": "{_FAKE}"}}',
        _is_assigned_secret,
    ),
    SecretPattern(
        ("pass",),
        r"(?i)\bpass(?:word|phrase|code)(?:(?: (?:for|of|on) (?:\S{1,40} ){0,2}?\S{1,40})?"
        rf" (?:is|was|to)(?: now)?:?|(?= ')|(?= \S{{0,20}}[a-z]\d)) {_SPOKEN_VALUE}",
        f"the password for staging is {_FAKE}.",
        _is_spoken_password,
    ),
    SecretPattern(
        ("token", "key", "secret"),
        r"(?i)(?:token|secret|(?:api|access|secret|license|my|the)[ _]key)"
        rf"(?: is:?| was|:|(?= [\w-]{{24}})) {_SPOKEN_VALUE}",
        f"my API key is {_FAKE * 2}",
        lambda match: _is_credential(match) and _is_unbroken(match["secret"]),
    ),
    SecretPattern(
        ("密码", "密碼", "口令"),
        rf"(?:密[码碼]|口令){_CHINESE_IS}{_SPOKEN_VALUE}",
        f"数据库密码是{_FAKE}，别外传",
        lambda match: _is_spoken_password(match) or (match[0][2] in ":：" and _is_literal(match)),
    ),
    SecretPattern(
        ("钥", "鑰", "令牌", "權杖"),
        rf"(?:[密秘私金][钥鑰]|令牌|權杖){_CHINESE_IS}{_SPOKEN_VALUE}",
        f"密钥：{_FAKE * 2}",
        _is_credential,
    ),
    SecretPattern(
        _NOUN_TRIGGERS,
        rf"(?i)(?:key|token|secret|password) ?(?=[：是为為]){_CHINESE_IS}{_SPOKEN_VALUE}",
        f"我的 token 是 {_FAKE * 2}",
        _is_credential,
    ),
    SecretPattern(
        ("sudo -", "passw"),
        rf"(?x)(?:echo|printf)[ ](?:-\w[ ]|['\"]%s\S*[ ])?{_VALUE}\\?[\"']?[ ]?\|[ ]?"
        rf"(?:sudo[ ]-k?S|(?:sudo[ ])?(?:ch)?passwd|{_SAME_COMMAND}--password-stdin)",
        f"echo {_FAKE} | sudo -S reboot",
        _is_literal,
    ),
    SecretPattern(
        ("sudo -", "identified "),
        rf"(?x)(?:sudo[ ]-k?S[ ]{_SAME_COMMAND}<<<[ ]?"
        rf" | (?i:identified[ ](?:with[ ]\w+[ ])?by[ ])(?=\\?[\"']|\S*\d\S*;)){_VALUE}",
        f"CREATE USER ann IDENTIFIED BY '{_FAKE}'",
        _is_literal,
    ),
    SecretPattern(
        _NOUN_TRIGGERS,
        r">(?:<!\[CDATA\[)?(?P<secret>[^\s<>]{4,400}?)(?:\]\]>)?</",
        f"<password>{_FAKE}</password>",
        _is_named,
    ),
    SecretPattern(
        _NOUN_TRIGGERS,
        rf"(?x)[:：](?:(?P<block>[ ][|>]-?)?[ ]*(?:\r?\n|\\n)[ ]* | (?<=value:)[ ]){_VALUE}(?<!:)",
        f"password: |\n  {_FAKE}",
        lambda match: bool(match["block"] or looks_made_up(match["secret"])) and _is_named(match),
    ),
    SecretPattern(
        ("|",),
        r"\| *`?(?P<secret>[!-_a-{}~]{4,200})`? *(?=\|)",
        f"\n| User | Password |\n|-|-|\n| ann | {_FAKE} |",
        _is_in_secret_column,
    ),
    # Whatever the syntax, a made-up word this near to "password" is likely to be one.
    SecretPattern(
        (*_NOUN_TRIGGERS, *_GETTING_IN_TRIGGERS, "bearer", "cookie", "sudo -", "identif"),
        r"(?<![\w!@#$%^&*+.~-])(?<![\w.]/)(?<!\\)(?=[^\s\d!@#$%^&]{0,40}+[\d!@#$%^&])"
        r"(?P<secret>\w[\w!@#$%^&*+.~-]{4,100}[\w!@#$%^&])(?![\w/(])",
        f'define("DB_PASSWORD", "{_FAKE}");',
        _is_beside_password,
    ),
    # So is an odd word that stands free in a sentence about getting in, or after an account's name.
    SecretPattern(
        _GETTING_IN_TRIGGERS,
        r"(?:(?<![!-~])[\"'`]?|(?<![!-~])[\w@.]{2,40}[/:]|(?<=pwd=))"
        r"(?P<secret>[A-Za-z\d][A-Za-z\d!@#$%^&*]{6,38}[A-Za-z\d!@#$%^&*])"
        r"(?=[\"'`]?[.,;?)]?(?:(?![!-~])|\\n|\"$))",
        f"then sign in as ann with {_FAKE}",
        _is_typed_to_get_in,
    ),
)
