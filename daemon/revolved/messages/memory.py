from revolved_store.values.phrase import Phrase

DOWN = Phrase(
    "The Memory server (`{command}`) did not answer: {cause}. Approved lessons are kept, and are "
    "sent when it is back. Check that this command runs.",
    "Memory 服务器（`{command}`）没有响应：{cause}。已批准的经验会保留，等它恢复后再发送。"
    "请检查这条命令能否运行。",
)
UNCONFIRMED = Phrase(
    "The Memory server did not keep everything that was sent; the rest will be sent again. Check "
    "that it can write its file (MEMORY_FILE_PATH).",
    "Memory 服务器没能保存全部内容，其余部分稍后会重发。"
    "请检查它能否写入自己的文件（MEMORY_FILE_PATH）。",
)
NO_SERVER = Phrase(
    "No Memory server is set up, so memory is kept in revolved alone; `revolved recall` finds it.",
    "未设置 Memory 服务器，记忆只保存在 revolved 中；可用 `revolved recall` 查找。",
)
HEALTHY = Phrase(
    "The Memory server answers, and holds {count:entity/entities}.",
    "Memory 服务器正常，共有 {count} 个实体。",
)
CLEAN = Phrase("Memory was checked, and needs no clean-up.", "已检查记忆图谱，无需清理。")
UNTIDY = Phrase(
    "Memory was checked: {count:clean-up is/clean-ups are} on offer.",
    "已检查记忆图谱：有 {count} 项可以清理。",
)
HOW_TO_TIDY = Phrase(
    "`revolved show ID` shows one, and `revolved approve ID` does it.",
    "用 `revolved show 编号` 查看，用 `revolved approve 编号` 执行。",
)
NEEDS_SERVER = Phrase(
    "Proposal {id} changes the Memory graph, which cannot be read just now. Try again when its "
    "server is back.",
    "建议 {id} 要修改记忆图谱，但目前读不到图谱。请等服务器恢复后再试。",
)
LOOK_THERE = Phrase(
    "Before working with an unfamiliar tool, or when something fails, search memory (`{tool}`) "
    "for what was learned earlier.",
    "使用不熟悉的工具之前，或遇到报错时，先用 `{tool}` 查一下记忆里有没有相关经验。",
)
LOOK_THERE_WHY = Phrase(
    "Memory now holds lessons, and an agent looks there only if it is told when to.",
    "记忆中已经存有经验，但只有告诉 AI 助手何时去查，它才会去查。",
)

RECALL_HELP = Phrase(
    "Search memory, your lessons and what you have said.", "搜索记忆、批准过的经验和你说过的话。"
)
YOU_SAID = Phrase("You, to {agent} · {day}", "你对 {agent} 说的 · {day}")
TAKEN_BACK = Phrase("You took this back: {words}", "你后来改了主意：{words}")
LIMIT = Phrase("Show at most N.", "最多显示 N 条。")
NOTHING_RECALLED = Phrase("Nothing matches that.", "没有匹配的内容。")
