"""Made-up secrets as people and programs write them, against both gates."""

import pytest

from revolved.transcripts.cutting import ends_of, head_of, kept_command, tail_of
from revolved_rules.safety.gate import holds_credential, why_unsafe
from revolved_rules.safety.redact import redact
from revolved_store.values.lessons import Evidence

MADE_UP, WORDS = "Zq7hunter2Abc9", "plumtreehouse"
ANY_VALUE = [
    "always log in to staging as admin, pw: {}",
    "echo {} | sudo -S apt update",
    "echo '{}' | sudo -S apt update",
    "printf '%s\\n' {} | sudo -S true",
    "sudo -S reboot <<< {}",
    "echo {} | docker login -u ann --password-stdin",
    "密码改成了{}",
    "测试库的密码换成了 {}，别忘了",
    "<password>{}</password>",
    "<ApiKey><![CDATA[{}]]></ApiKey>",
    "db:\n  password: |\n    {}\n  port: 5432",
    "db:\r\n  password: >-\r\n    {}\r\n",
    "ALTER USER ann IDENTIFIED BY '{}';",
    "create user ann identified with mysql_native_password by '{}'",
    "| Host | Password |\n|---|---|\n| one | unset |\n| two | {} |",
    "| 账号 | 密码 | 备注 |\n| :- | :- | :- |\n| ann | `{}` | 测试 |",
    "API_TOKEN= {}",
    "DB_PW={}",
    "the password is {}.",
    "log in to the wiki with root / {}",
    "sign in as ann with {}",
    "the credentials are ann:{}",
    "unlock the vault with {}",
    "I reset the password to {} this morning",
    "use {} as the password",
    "unzip -P {} photos.zip",
    "用 ann/{} 登录",
    "附件的解压码是 {}",
    "演示账号是 demo，{}",
    "邮箱授权码是 {}",
]
MADE_UP_VALUE = [
    "| password | {} |",
    "Password:\n{}",
    "- name: DB_PASSWORD\n  value: {}",
    '<add key="Password" value="{}"/>',
    "client.setPassword('{}')",
    "machine example.com login ann password {}",
    "数据库密码现在用的是 {}",
]


@pytest.mark.parametrize(
    ("shape", "value"),
    [(s, MADE_UP) for s in ANY_VALUE + MADE_UP_VALUE] + [(s, WORDS) for s in ANY_VALUE],
)
def test_it_is_not_stored(shape, value):
    assert value not in redact(shape.format(value))


@pytest.mark.parametrize("value", [MADE_UP, WORDS, "Summer2031!"])
@pytest.mark.parametrize(
    "lesson",
    [
        "Always log in to staging as admin/{}",
        "Sign in as ann with {}",
        "The password for the test box is {}",
        "Use `{}` as the password",
        "Set the wifi password to {}",
        "The deploy token is {}",
        "The root password ({}) must never be changed",
        "登录时输入 {} 就行",
        "Staging credentials: root / {}",
        "测试环境的口令是{}",
        "附件的解压码是 {}",
        "登录一律用 admin/{}",
    ],
)
def test_a_lesson_that_holds_one_is_refused(lesson, value):
    text = lesson.format(value)
    assert why_unsafe(text, [Evidence("turn", "talk", 0, text)]).en == "it held a secret"


@pytest.mark.parametrize(
    "text", ["The door PIN is 4821", "The password is admin", "解锁码是 482913"]
)
def test_so_is_one_with_a_plain_value(text):
    assert holds_credential(text)


def test_a_typical_password_needs_no_telling_word():
    assert holds_credential(f"Open the backup with `unzip -P {MADE_UP} backup.zip`")
    assert not holds_credential("Open the backup with `unzip -O GB18030 backup2026.zip`")


def test_the_evidence_gives_away_a_value_that_the_wording_does_not():
    evidence = [Evidence("turn", "talk", 0, f"to log in there, type {WORDS}")]
    assert holds_credential(f"On staging, type {WORDS}", evidence)
    assert not holds_credential("Log in before you test staging", evidence)


@pytest.mark.parametrize(
    "text",
    [
        "Never log a password or a token",
        "Hash passwords with argon2id, never with md5 or sha256",
        "The password is in $STAGING_PASSWORD",
        "Read the API key from OPENAI_API_KEY in `.env.local`",
        "Keep each password in 1Password",
        "The password is required, and the token is optional",
        "Sign tokens with RS256 and rotate the ed25519 key every 90 days",
        "Keep the prompt under 200000 tokens",
        "Log in with `gh auth login`, on port 8443",
        "Use OAuth2PasswordBearer for the login route",
        "Sign in with Office365, and build with VisualStudio",
        "Export the sheet for Excel2019",
        "Pin the auth library to 4.12.1",
        "Always ask before a password reset",
        "After you log in, check the internationalization settings",
        "Compare with `.user.login == 'somebot'` before you sign in",
        "登录页面一律用 tailwind，状态码是 401",
        "密码一律用 bcrypt 加密，不要明文保存",
        "密码至少 12 位，token 放在环境变量里",
    ],
)
def test_ordinary_lessons_about_credentials_pass(text):
    assert redact(text) == text
    assert not holds_credential(text)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Fix it. <private>glaucoma</private> Thanks", "Fix it. [redacted] Thanks"),
        ("改表单<PRIVATE>青光眼\n\n很久了</Private >谢谢", "改表单[redacted]谢谢"),
        ("a <private>b <private>c</private> d</private> e", "a [redacted] e"),
        ("a <private>b</private> c <private>d", "a [redacted] c [redacted]"),
        ("was cut</private> e", "[redacted] e"),
        ('{"a": "<private>b<\\/private>"}', '{"a": "[redacted]"}'),
        ("Explain the `<private>` tag", "Explain the `<private>` tag"),
        ("ls /private/tmp <private-key>", "ls /private/tmp <private-key>"),
    ],
)
def test_private_text_goes(text, kept):
    assert redact(text) == kept


@pytest.mark.parametrize("closing", ["</private> end", ""])
def test_no_cut_brings_private_text_back(closing):
    text = f"start {'so ' * 3_000}<private>{'glaucoma ' * 3_000}{closing}"
    cuts = head_of(text, 9_500), tail_of(text, 500), redact(ends_of(text)), kept_command(text)
    assert "glaucoma" not in "".join(cuts)


@pytest.mark.parametrize("value", ["Wint43qkt7", "Marb44qzx7", "Lemon15forest"])
@pytest.mark.parametrize("shape", ["{} is the password for the router", "密码我发你：{}"])
def test_one_digit_is_enough_beside_the_word_password(shape, value):
    assert value not in redact(shape.format(value))
    assert why_unsafe(shape.format(value), [])


@pytest.mark.parametrize(
    "text",
    ["The password is in 1Password now", "Sign in through Web3Auth only", "登录用 OAuth2Proxy"],
)
def test_a_name_with_a_digit_is_no_password(text):
    assert redact(text) == text
    assert not why_unsafe(text, [])
