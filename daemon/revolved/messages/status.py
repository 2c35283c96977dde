from revolved_store.values.phrase import Phrase

HELP = Phrase("Say what has been read, and what is running.", "显示已读取的内容和运行状态。")
FIGURES = Phrase(
    "Read:       {conversations:conversation/conversations} and {notes:note/notes} in all; "
    "last read: {when}\n"
    "In them:    {human_turns:message/messages} from you, {tool_calls:tool call/tool calls}, "
    "{failures:failure/failures}, {skipped_lines:unreadable line/unreadable lines}\n"
    "Proposals:  {pending} pending, {queued} waiting for a place, {held} with no file to go to",
    "已读取：  共 {conversations} 个会话、{notes} 篇笔记，最近一次：{when}\n"
    "其中有：  你的 {human_turns} 条消息、{tool_calls} 次工具调用、{failures} 次失败、"
    "{skipped_lines} 行无法解析\n"
    "建议：    {pending} 条待审，{queued} 条排队中，{held} 条暂无可写入的文件",
)
MODEL = Phrase("Model:      {state}", "模型：    {state}")
NEVER = Phrase("never", "从未")
RUNNING = Phrase("Service:    running; last active: {when}", "后台服务：运行中，最近活动：{when}")
UNHEALTHY = Phrase(
    "Service:    running, but unhealthy; last active: {when}",
    "后台服务：运行中，但状态异常，最近活动：{when}",
)
SILENT = Phrase(
    "The service has given no sign of life for {minutes:minute/minutes}. Check that the disk is "
    "not full, then restart it with `revolved service start`.",
    "后台服务已有 {minutes} 分钟没有动静。请确认磁盘未满，然后运行 `revolved service start` 重启。",
)
NOT_RUNNING = Phrase(
    "Service:    not running; `revolved service install` starts it",
    "后台服务：未运行；`revolved service install` 可启动",
)

NOT_SET_UP = Phrase(
    "revolved finds what your coding agent should have known, and adds it to CLAUDE.md when you "
    "approve. It has read nothing yet.",
    "revolved 会找出你的 AI 助手本该知道的事，经你批准后写入 CLAUDE.md。目前还没有读取任何内容。",
)
WAITING_FOR_YOU = Phrase(
    "{count:proposal is/proposals are} waiting:", "有 {count} 条建议等你处理："
)
AND_MORE = Phrase("     and {count} more", "     还有 {count} 条")
IN_TROUBLE = Phrase(
    "No proposal is waiting, but the background service is in trouble.",
    "没有待审的建议，但后台服务状态异常。",
)
ONLY_HELD = Phrase(
    "{count:proposal has/proposals have} no file to go to.", "有 {count} 条建议暂无可写入的文件。"
)
ALL_QUIET = Phrase(
    "No proposal is waiting. The background service will tell you of new ones.",
    "没有待审的建议。有新建议时，后台服务会通知你。",
)
NOT_WATCHING = Phrase(
    "No proposal is waiting, and the background service is not running. Last read: {when}.",
    "没有待审的建议，后台服务也没有运行。最近一次读取：{when}。",
)
NEXT_INIT = Phrase(
    "Next: `revolved init` shows what your own conversations hold.",
    "下一步：运行 `revolved init`，看看你自己的会话里有什么。",
)
NEXT_APPROVE = Phrase(
    "Next: `revolved approve` reviews them.", "下一步：运行 `revolved approve` 审阅。"
)
NEXT_LIST = Phrase(
    "Next: `revolved list` shows them all.", "下一步：运行 `revolved list` 查看全部。"
)
NEXT_DOCTOR = Phrase(
    "Next: `revolved doctor` says how to fix it.", "下一步：运行 `revolved doctor` 查看修复方法。"
)
NEXT_HELD = Phrase(
    "Next: `revolved list --all` says why.", "下一步：运行 `revolved list --all` 查看原因。"
)
NEXT_REPORT = Phrase(
    "Next: `revolved report` shows whether your rules are followed.",
    "下一步：运行 `revolved report`，看看你的规则有没有被遵守。",
)
NEXT_SCAN = Phrase(
    "Next: after more conversations, `revolved scan` reads them.",
    "下一步：有了新的会话之后，运行 `revolved scan` 读取。",
)
ALL_COMMANDS = Phrase(
    "`revolved --help` lists every command.", "`revolved --help` 可列出全部命令。"
)
