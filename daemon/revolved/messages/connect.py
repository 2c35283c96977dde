from revolved_store.values.phrase import Phrase

HELP = Phrase(
    "Use revolved from inside your agents.\n\n"
    "Shows, then installs, the MCP server and the skills evolve, extract, neat and recall. AGENT "
    "is claude-code, codex, cursor, copilot, opencode, openclaw, gemini or antigravity; without "
    "it, every one that you have.",
    "在你的 AI 助手里直接使用 revolved。\n\n"
    "先预览，再安装 MCP 服务器和 evolve、extract、neat、recall 四个 Skill。AGENT 可以是 "
    "claude-code、codex、cursor、copilot、opencode、openclaw、gemini 或 antigravity；"
    "不填则是本机已有的全部 AI 助手。",
)
REMOVE = Phrase("Take them out again.", "把它们移除。")
YES = Phrase("Make the changes without asking.", "不再询问，直接修改。")
NOTICE = Phrase(
    "Whether a new conversation says that proposals are waiting.",
    "有建议等待处理时，是否在新会话开头显示一行提醒。",
)
NOTICE_HELP = Phrase(
    "Tell an agent's start-up hook how many proposals are waiting.",
    "供 AI 助手的启动钩子调用，告知有多少条建议等待处理。",
)

UNKNOWN_AGENT = Phrase(
    "There is no agent named {name}. Choose from: {names}.",
    "没有名为 {name} 的 AI 助手。可选：{names}。",
)
NONE_FOUND = Phrase(
    "No agent was found in your home folder. Start one once, or name it: "
    "`revolved connect claude-code`.",
    "主目录里没有找到任何 AI 助手。请先运行一次你的 AI 助手，或直接指定："
    "`revolved connect claude-code`。",
)
UNREADABLE_SETTINGS = Phrase(
    "{path} cannot be understood near line {line}, so it was left alone. Correct it and try again.",
    "{path} 在第 {line} 行附近无法解析，因此没有改动。请修正后重试。",
)
KEEPS_CHANGING = Phrase(
    "{agent} keeps saving its settings. Close it and try again.",
    "{agent} 一直在保存它的设置。请先关闭它再重试。",
)
TEMPORARY = Phrase(
    "This copy of revolved is in a cache that may be cleared. Install it with `uv tool install`, "
    "then connect again.",
    "当前的 revolved 位于可能被清理的缓存中。请用 `uv tool install` 安装后重新连接。",
)

ACTIONS = {
    "add": Phrase("  + {part}: {path}", "  + {part}：{path}"),
    "update": Phrase("  ~ {part}: {path}", "  ~ {part}：{path}"),
    "remove": Phrase("  - {part}: {path}", "  - {part}：{path}"),
    "keep": Phrase(
        "  ! {part}: {path} is your own, or you edited it, so it stays as it is",
        "  ! {part}：{path} 是你自己写的或改过的，保持原样",
    ),
}
PARTS = {
    "server": Phrase("MCP server", "MCP 服务器"),
    "skill": Phrase("Skill {name}", "Skill {name}"),
    "notice": Phrase("Notice of waiting proposals", "待审建议的提醒"),
}
RUNS = Phrase("      runs {command}", "      将运行 {command}")
UP_TO_DATE = Phrase("  Already connected.", "  已经连接。")
NOT_CONNECTED = Phrase("  Nothing to remove.", "  没有需要移除的内容。")
ONLY_PREVIEWED = Phrase(
    "Nothing was changed. Add --yes to make these changes.",
    "尚未做任何修改。加上 --yes 即可执行以上修改。",
)
LATER = Phrase(
    "No agent was connected. `revolved connect` does this at any time.",
    "没有连接 AI 助手。随时可以运行 `revolved connect`。",
)
UNCHANGED = Phrase("Nothing was changed.", "没有做任何修改。")
WHAT_FOR = Phrase(
    'Once connected, an agent can look up what you taught it, and you can tell it "remember this".',
    "连接之后，AI 助手可以查到你教过它的内容，你也可以直接对它说“记住这个”。",
)
ASK_CONNECT = Phrase("Connect {agents}?", "要连接 {agents} 吗？")
ASK_REMOVE = Phrase("Remove these?", "要移除以上内容吗？")
ASK_NOTICE = Phrase(
    "Also show one line at the start of a conversation when proposals are waiting?",
    "有建议等待处理时，是否也在会话开头显示一行提醒？",
)
CONNECTED = Phrase(
    'Connected {agents}. In a new conversation, say "update CLAUDE.md from experience", '
    "or use the skill evolve, extract, neat or recall.",
    "已连接 {agents}。在新会话里说“进化 CLAUDE.md”或“整理一下”，"
    "也可以直接使用 evolve、extract、neat、recall 这几个 Skill。",
)
REMOVED = Phrase("Disconnected {agents}.", "已断开 {agents}。")
REVIEWS_HOOKS = Phrase(
    "{agent} runs a new hook only after you have reviewed it: type /hooks there.",
    "{agent} 只运行你确认过的钩子：请在 {agent} 里输入 /hooks 确认。",
)

WAITING = Phrase(
    'revolved has {count:proposal/proposals} for you. Say "review my proposals", '
    "or run `revolved approve`.",
    "revolved 有 {count} 条建议等你处理。可以说“看看进化建议”，或运行 `revolved approve`。",
)
WAITING_FOR_AGENT = Phrase(
    "revolved has {count:proposal/proposals} waiting. Do nothing about it unless the user asks.",
    "revolved 有 {count} 条建议等待处理。除非用户提出，否则不要处理。",
)
