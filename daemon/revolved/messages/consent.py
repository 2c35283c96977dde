from revolved_store.values.phrase import Phrase

RECOMMENDED = Phrase(
    "Recommended: let a model read. It finds far more than offline detectors, and words it well.",
    "推荐：让模型来读。它找到的经验比离线检测器多得多，措辞也更好。",
)
READS_ITS_OWN = Phrase(
    "- {agent} reads only the conversations that you had with it, paid for by {payer}.",
    "- {agent} 只读你和它之间的对话，费用计入{payer}。",
)
READS_ALL = Phrase(
    "- {agent} reads its own conversations and other agents' too, paid for by {payer}.",
    "- {agent} 会读它自己和其他 AI 助手的对话，费用计入{payer}。",
)
READS_ELSEWHERE = Phrase(
    "- Your conversations go to {where}, on its terms and at its prices.",
    "- 你的对话会发送给 {where}，按它的条款和价格计费。",
)
NOTES = Phrase(
    "- Your own notes go to {reader}, which may not have seen them before. "
    "`model_notes: off` in the settings keeps them here.",
    "- 你自己写的笔记会发送给 {reader}，它此前可能没有见过这些内容。"
    "在设置中写 `model_notes: off` 即可不发送笔记。",
)
NOT_SENT = Phrase(
    "- Conversations with {agents} are not sent anywhere.", "- 与 {agents} 的对话不会发送。"
)
WHAT_IS_SENT = Phrase(
    "- Sent: what you typed, a line or two of the agent's words around it, failed commands with "
    "their errors and fixes, and lines of your instruction files, docs and memory, all with "
    "secrets removed. `revolved scan --dry-run` shows the text and sends nothing.",
    "- 发送的内容：你输入的话、前后一两句 AI 助手的话、失败的命令及其报错和修复，"
    "以及指令文件、文档和记忆中的相关行；密钥和密码都已抹去。"
    "运行 `revolved scan --dry-run` 可查看原文，不会真的发送。",
)
DAILY = Phrase(
    "- Each day that you work as you have lately costs {amount}. The limit is {limit:,} tokens "
    "a day.",
    "- 按你最近的用量，每个工作日的花费{amount}。每天最多使用 {limit:,} 个 token。",
)
HISTORY = Phrase(
    "- Reading your whole history, once, costs {amount}, and takes about {days:day/days}.",
    "- 把全部历史读一遍（只需一次）的花费{amount}，大约 {days} 天读完。",
)
UNDER_A_MESSAGE = Phrase(
    "less than one message to your agent (about {tokens:,} tokens)",
    "不到给 AI 助手发一条消息（约 {tokens:,} 个 token）",
)
MESSAGES = Phrase(
    "as much as {count:message/messages} to your agent (about {tokens:,} tokens)",
    "相当于给 AI 助手发 {count} 条消息（约 {tokens:,} 个 token）",
)
NO_ESTIMATE = Phrase(
    "- There is nothing unread to measure the cost on. Expect about 100 tokens for each message "
    "that you type, and 3,000 for each sitting. The limit is {limit:,} tokens a day.",
    "- 目前没有未读的内容可用来估算花费。你每输入一条消息大约需要 100 个 token，"
    "每轮阅读另需约 3,000 个。每天最多使用 {limit:,} 个 token。",
)
VARIABLES = Phrase(
    "- For the background service, these are kept in a file that only you can read: {names}.",
    "- 为了让后台服务也能使用，这些变量会保存在只有你能读取的文件中：{names}。",
)
ASK = Phrase("Turn the model on?", "要启用模型吗？")
ON = Phrase(
    "The model is on. `revolved status` shows what it has used.",
    "模型已启用。`revolved status` 可查看用量。",
)
OFF = Phrase(
    "No model is used, and nothing leaves this computer. A model finds far more: "
    "`revolved init --model` turns one on.",
    "没有使用模型，任何内容都不会离开这台电脑。模型能找到更多经验，"
    "运行 `revolved init --model` 即可启用。",
)
NOBODY = Phrase(
    "No agent that can read for revolved is signed in. "
    "Sign in to Claude Code, Codex or Gemini CLI, and run this again.",
    "没有找到已登录、可供 revolved 使用的 AI 助手。"
    "请先登录 Claude Code、Codex 或 Gemini CLI，再重新运行。",
)
