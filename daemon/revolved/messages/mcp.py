from revolved_store.values.phrase import Phrase

HELP = Phrase(
    "Serve an agent over MCP, on standard input and output.\n\n"
    "`revolved connect` sets this up. The agent can read and queue, but never approve.",
    "通过标准输入输出向 AI 助手提供 MCP 服务。\n\n"
    "`revolved connect` 会自动配置。AI 助手只能查看和排队，不能批准。",
)

DRAFTED = Phrase("Drafted by your agent.", "由你的 AI 助手起草。")
DRAFTED_BECAUSE = Phrase("Drafted by your agent: {reason}", "由你的 AI 助手起草：{reason}")
QUEUED = Phrase(
    "Nothing is written until the user chooses it and `revolved approve {id}` is run.",
    "只有用户选中并运行 `revolved approve {id}` 之后才会写入。",
)
MERGED = Phrase(
    "Proposal {id} already holds this lesson, and keeps its wording. If the user prefers yours, "
    "approve it with --text.",
    "建议 {id} 已经包含这条经验，并保留原来的措辞。如果用户更喜欢你的写法，批准时加上 --text。",
)
NOT_QUEUED = Phrase(
    "Not queued: the files already say this, or the user has decided on it before.",
    "没有排入队列：文件里已经有这条内容，或者用户之前已经处理过。",
)
UNSAFE = Phrase("Not queued, because {why}.", "没有排入队列，因为{why}。")
ONE_LINE = Phrase(
    "A lesson is one line of 1 to {most} characters. Shorten it, or queue several.",
    "一条经验只能是一行，长度为 1 到 {most} 个字符。请缩短，或分成几条。",
)
NEEDS_EVIDENCE = Phrase("Give at least one quote as evidence.", "请至少提供一条引文作为证据。")
QUOTE_NOT_FOUND = Phrase(
    'The quote "{quote}" is not among the user\'s own words or the commands that were run. Copy it '
    "exactly from conversation_signals. Output, pasted text and headless runs are no evidence.",
    "引文“{quote}”不在用户本人的话里，也不是运行过的命令。请从 conversation_signals 原样复制。"
    "工具输出、粘贴的内容和无人值守的运行都不能作为证据。",
)
QUOTE_NOT_IN_FILE = Phrase(
    'The quote "{quote}" is not in {path}, or that file is in no known project.',
    "引文“{quote}”不在 {path} 中，或该文件不属于任何已知项目。",
)
NEEDS_OWN_WORDS = Phrase(
    "A correction or a preference needs a quote of the user's own words.",
    "纠正或偏好类的经验必须引用用户本人的话。",
)
NOT_EDITABLE = Phrase(
    "{path} cannot be edited from here. Only a known project's Markdown files, instruction files "
    "and memory files can.",
    "不能从这里修改 {path}。只能修改已知项目的 Markdown 文件、指令文件和记忆文件。",
)
APPEND_ONLY = Phrase(
    "{path} is append-only, so its lines are never changed. Tell the user what is wrong in it.",
    "{path} 只允许追加，已有的行不会被修改。请把其中的问题告诉用户。",
)
OLD_TEXT_MISSING = Phrase(
    "old_text is not in {path}. Read the file again, and copy the text exactly.",
    "{path} 中找不到 old_text。请重新读取文件并原样复制。",
)
OLD_TEXT_REPEATS = Phrase(
    "old_text occurs {count} times in {path}. Include more of the text around it.",
    "old_text 在 {path} 中出现了 {count} 次。请多带上一些前后文。",
)
NO_CHANGE = Phrase("new_text is the same as old_text.", "new_text 与 old_text 相同。")
ADDS_IMPORT = Phrase("it adds an @import", "其中新增了 @import")
HOLDS_SECRET = Phrase("it holds a secret", "其中含有机密信息")
EDIT_OF = Phrase("Edit {name}: {reason}", "修改 {name}：{reason}")
