from revolved_store.values.phrase import Phrase

REFUSAL = Phrase(
    "This breaks a standing rule: “{rule}”. Follow it, or ask the user. Do not work around it.",
    "这违反了用户定下的规则：“{rule}”。请照做，或询问用户，不要绕过。",
)
BAD_SETTINGS = Phrase(
    "{path} is not settings that Claude Code can read ({cause}), so it was left alone. "
    "Correct it, then try again.",
    "{path} 不是 Claude Code 能读取的设置文件（{cause}），因此没有改动。请先修正再重试。",
)
NOT_PERSONAL = Phrase(
    "{reason} None can be added while .claude/settings.local.json is tracked by git or is a link: "
    "make it a plain, untracked file.",
    "{reason}但 .claude/settings.local.json 已被 git 跟踪或是一个链接，无法添加；"
    "请先把它改成不被跟踪的普通文件。",
)
REMOVE = Phrase("Remove the guard of a rule that is gone: {rule}", "移除已失效规则的守卫：{rule}")
RULE_GONE = Phrase(
    "The rule has been reversed or is no longer written down, but its hook still refuses calls.",
    "这条规则已被推翻或不再写在文件里，但它的钩子仍在拒绝调用。",
)
