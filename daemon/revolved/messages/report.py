from revolved_store.values.phrase import Phrase

HELP = Phrase(
    "Show whether your rules are followed, and how the agent works.",
    "查看规则是否被遵守，以及 AI 助手的工作情况。",
)
HTML = Phrase(
    "Write the full report as one offline page, to FILE or to revolved's data folder.",
    "把完整报告写成一个离线网页，保存到 FILE 或 revolved 的数据目录。",
)
SAVED = Phrase(
    "Wrote {path}. It quotes your conversations, so read it before you share it.\nOpen: {address}",
    "已写入 {path}。其中引用了你的会话，分享前请先看一遍。\n打开：{address}",
)
NOT_A_REPORT = Phrase(
    "{path} exists and is not an earlier report, so it was left alone. Choose another name.",
    "{path} 已存在，而且不是以前生成的报告，因此没有改动。请换一个文件名。",
)
NO_FOLDER = Phrase(
    "The folder {folder} does not exist. Create it, or choose another place.",
    "文件夹 {folder} 不存在。请先创建，或换一个位置。",
)
NO_HISTORY = Phrase(
    "No conversations have been read yet. Run `revolved scan` first.",
    "还没有读取任何会话。请先运行 `revolved scan`。",
)
SEE_HTML = Phrase(
    "For charts, diffs and evidence: `revolved report --html`.",
    "图表、改动和依据见 `revolved report --html`。",
)
MORE = Phrase("…and {count} more", "……另有 {count} 条")
NOTHING = Phrase("None so far.", "暂时没有。")

TITLE = Phrase("Are your rules working?", "你的规则起作用了吗？")
PERIOD = Phrase(
    "{conversations:conversation/conversations}, from {first} to {last}",
    "{first} 至 {last}，共 {conversations} 个会话",
)
ONE_DAY = Phrase(
    "{conversations:conversation/conversations}, on {first}", "{first}，共 {conversations} 个会话"
)
FOOTER = Phrase(
    "Made on this computer on {day}, without headless runs. This page loads and sends nothing.",
    "{day} 在本机生成，不含无人值守的运行。本页不加载也不发送任何内容。",
)
TILE_RULES = Phrase("Rules tracked", "跟踪中的规则")
TILE_BROKEN = Phrase("Not working yet", "尚未奏效")
TILE_PENDING = Phrase("Waiting for you", "待你审阅")
TILE_SUCCESS = Phrase("Tool calls that worked", "工具调用成功率")

RULES = Phrase("Rules", "规则")
RULES_NOTE = Phrase(
    "Counts from before and after each rule was written. “Broken” is each time that the agent did "
    "otherwise, even if no call failed. Of a fix for an error, we can tell only whether the error "
    "came back. Counts show what happened, not why: your work and the model change too.",
    "每条规则写下前后的计数。只要 AI 助手没有照做就算“违反”，即使调用没有失败。"
    "针对报错的规则，只能看出报错有没有再出现。"
    "计数只说明发生了什么，不说明原因：任务和模型也在变。",
)
NO_RULES = Phrase(
    "No rule to follow up yet. Approve a proposal, or write one such as "
    "“Use pnpm instead of npm” in CLAUDE.md.",
    "还没有可跟踪的规则。批准一条建议，或在 CLAUDE.md 里写一条，例如“用 pnpm，不要用 npm”。",
)
BEFORE = Phrase("Before", "之前")
AFTER = Phrase("After", "之后")
FOLLOWED = Phrase("followed, or no error", "遵守或没有出错")
BROKEN = Phrase("broken, said again, or the error came", "违反、重申或出了错")
COUNTS = Phrase("{followed} followed, {broken} broken", "遵守 {followed} 次，违反 {broken} 次")
RECURRENCES = Phrase(
    "{followed} without the error, {broken} with it",
    "{followed} 次没有出错，{broken} 次出了这个错",
)
NO_CHANCES = Phrase("it did not come up", "没有遇到适用的情况")
SAID_IN = Phrase(
    "said {repeated:time/times} in {conversations:conversation/conversations}",
    "{conversations} 个会话中说了 {repeated} 次",
)
NO_CONVERSATIONS = Phrase("no conversations", "没有会话")
STANDINGS = {
    "broken": Phrase("Broken since", "写下后被违反"),
    "repeated": Phrase("Said again", "又被重申"),
    "followed": Phrase("Followed", "已遵守"),
    "quiet": Phrase("Not said again", "未再重申"),
    "too_little": Phrase("Too little to tell", "数据太少"),
    "reversed": Phrase("Reversed", "已被推翻"),
}
ERROR_STANDINGS = STANDINGS | {
    "broken": Phrase("Error came back", "报错又出现了"),
    "quiet": Phrase("Error not seen again", "报错未再出现"),
}
GUARDED = Phrase("Guarded", "有守卫")
EVERY_PROJECT = Phrase("every project", "所有项目")
WRITTEN = {
    "approval": Phrase("approved on {day}", "{day} 批准"),
    "git": Phrase("committed on {day}", "{day} 提交"),
    "first_seen": Phrase("in place since {day} at the latest", "最晚 {day} 已写下"),
}
KEPT = Phrase(
    "Followed in {followed} of {chances} chances since it was written.",
    "写下之后的 {chances} 次机会中遵守了 {followed} 次。",
)
CAME_BACK = Phrase(
    "Its error came back in {broken} of {chances} chances since it was written.",
    "写下之后的 {chances} 次机会中，这个报错又出现了 {broken} 次。",
)
TOO_LITTLE = Phrase(
    "Too little to tell: {chances:chance/chances} in {conversations:conversation/conversations} "
    "since it was written.",
    "数据太少，无法判断：写下之后只有 {conversations} 个会话里的 {chances} 次机会。",
)
NO_CHANCE_YET = Phrase(
    "Too little to tell: it has not come up since it was written.",
    "数据太少，无法判断：写下之后还没有遇到适用的情况。",
)
SAID_AGAIN = Phrase(
    "You have had to say it {repeated:more time/more times}.", "写下之后你又说了 {repeated} 次。"
)
NOT_SAID_AGAIN = Phrase(
    "You have not had to say it again in {conversations} conversations.",
    "之后的 {conversations} 个会话里，你没有再说过。",
)
NO_CONVERSATION_YET = Phrase(
    "Too little to tell: no conversation since it was written.",
    "数据太少，无法判断：写下之后还没有新的会话。",
)
TOO_FEW_CONVERSATIONS = Phrase(
    "Too little to tell: {conversations:conversation/conversations} since it was written.",
    "数据太少，无法判断：写下之后只有 {conversations} 个会话。",
)
REVERSED = Phrase("You have since said the opposite.", "你后来说了相反的话。")
STOPPED = Phrase(
    "{stopped:attempt was/attempts were} refused before running.",
    "另有 {stopped} 次在执行前被拦下。",
)
DATE_UNKNOWN = Phrase(
    "When it was written is unknown, so “before” may include conversations that had it.",
    "不知道它是何时写下的，所以“之前”里可能有已带着这条规则的会话。",
)
LEFT_OUT = Phrase(
    "Not counted: {chances:chance/chances} where the worktree lacked the rule, or is gone.",
    "另有 {chances} 次未计入：当时的 worktree 没有这条规则，或已被删除。",
)
LATEST = Phrase("The latest cases", "最近的几次")

QUEUE = Phrase("Queue", "待审建议")
QUEUE_NOTE = Phrase(
    "Nothing changes until you approve it: `revolved approve`.",
    "批准之前不会有任何改动：`revolved approve`。",
)
EMPTY_QUEUE = Phrase("Nothing is waiting for you.", "没有待审的建议。")
DIFF_AND_EVIDENCE = Phrase("The change and its evidence", "改动和依据")
WOULD_APPLY = Phrase(
    "It would have applied {times:time/times} in {conversations:conversation/conversations}; "
    "the agent did otherwise {broken:time/times}, counting those where no call failed.",
    "以往它会在 {conversations} 个会话中适用 {times} 次，"
    "其中 {broken} 次 AI 助手没有这样做（调用没有失败的也算在内）。",
)
WOULD_PRECEDE = Phrase(
    "Held strictly (all of it, after the last edit), it was missed on {broken} of the "
    "{times:occasion/occasions} that could be checked.",
    "若严格要求（最后一次改动之后全部运行），在能核对的 {times} 次中有 {broken} 次没有做到。",
)
WOULD_PREVENT = Phrase(
    "It would have applied {times:time/times} in {conversations:conversation/conversations}.",
    "以往它会在 {conversations} 个会话中适用 {times} 次。",
)
CAME_UP = Phrase(
    "It would have applied in at least {conversations:conversation/conversations}.",
    "以往它至少会在 {conversations} 个会话中适用。",
)
NEVER_APPLIED = Phrase(
    "No past conversation is known in which it would have applied.",
    "以往的会话中没有发现它适用的情况。",
)

TREND = Phrase("Over time", "趋势")
STEPS = {
    "day": Phrase("By day", "按天"),
    "week": Phrase("By week", "按周"),
    "month": Phrase("By month", "按月"),
}
TREND_NOTE = Phrase(
    "{step}. A correction is a turn in which you stopped the agent, or gave or repeated a rule.",
    "{step}统计。“纠正”指你打断 AI 助手，或提出、重申规则的那一轮发言。",
)
CORRECTIONS = Phrase("Corrections and interruptions per conversation", "每个会话的纠正和打断次数")
FAILURES = Phrase("Failed calls per conversation", "每个会话的失败调用")
AVERAGE = Phrase("{average} on average", "平均 {average}")
FEW_CONVERSATIONS = Phrase(
    "Faint bars rest on fewer than 3 conversations.", "颜色淡的柱子不足 3 个会话，仅供参考。"
)
THE_FIGURES = Phrase("The figures", "具体数字")
TREND_COLUMNS = (
    Phrase("From", "起始日"),
    Phrase("Conversations", "会话"),
    Phrase("Corrections", "纠正"),
    Phrase("Failed calls", "失败调用"),
)

USE = Phrase("Tools and errors", "工具与错误")
USE_NOTE = Phrase(
    "Success is of the calls that ran: refused and interrupted ones do not count.",
    "成功率只算实际执行的调用，不含被拒绝或被打断的。",
)
TOOLS = Phrase("Tools", "工具")
SKILLS = Phrase("Skills", "Skill")
MCP = Phrase("MCP servers", "MCP 服务器")
ERRORS = Phrase("Kinds of error", "错误类型")
EDITED = Phrase("Most edited files", "改动最多的文件")
CALLS = Phrase("Calls", "调用")
SUCCESS = Phrase("Success", "成功率")
TIMES = Phrase("Times", "次数")
ERROR_KINDS = {
    "missing": Phrase("A program or dependency is missing", "缺少程序或依赖"),
    "usage": Phrase("A wrong option, subcommand or syntax", "选项、子命令或语法有误"),
    "access": Phrase("No permission, or not signed in", "没有权限或未登录"),
    "network": Phrase("Network, service or timeout", "网络、服务或超时"),
    "environment": Phrase("Folder, setting or version", "目录、配置或版本不对"),
    "check": Phrase("A test, lint or build failed", "测试、lint 或构建未通过"),
    "command": Phrase("Another command failed", "其他命令失败"),
    "edit": Phrase("An edit did not apply", "编辑没有成功"),
    "read": Phrase("A file could not be read", "文件读取失败"),
    "tool": Phrase("A skill, MCP or other tool failed", "Skill、MCP 或其他工具出错"),
}

COST = Phrase("Instruction files", "指令文件")
COST_NOTE = Phrase(
    "Roughly what each file adds to a conversation that reads it.",
    "每个文件被读入时，大约占用的 token 数。",
)
TOKENS = Phrase("Tokens", "Token")
LINES = Phrase("Lines", "行数")
FILE = Phrase("File", "文件")

LARGEST = Phrase("What costs you most", "最费时费力的事")
LARGEST_COST = Phrase(
    "Your largest cost so far: {figures}. Proposal {id} addresses it:",
    "目前最大的消耗：{figures}。建议 {id} 正针对它：",
)
AT_LEAST = Phrase("at least {figures}", "至少 {figures}")
HAS_COST = Phrase("Cost so far: {figures}", "至今的消耗：{figures}")
COSTS = {
    "failed_calls": Phrase("{count:failed call/failed calls}", "{count} 次失败的调用"),
    "repeated_turns": Phrase("{count:repeated turn/repeated turns}", "{count} 次重复交代"),
    "tokens": Phrase("an estimated {count:token/tokens}", "估计 {count:,} 个 token"),
    "needless_calls": Phrase("{count:needless call/needless calls}", "{count} 次本可省去的调用"),
}
HOW_TO_END = Phrase(
    "`revolved show {id}`, then `revolved approve {id}`",
    "用 `revolved show {id}` 查看，用 `revolved approve {id}` 批准",
)
WHEN_CITED = Phrase("{step}, the cases cited", "{step}统计，依据中的次数")
WHEN_LOADED = Phrase("{step}, estimated tokens", "{step}统计，估计的 token 数")
WHEN_APPROVED = Phrase("{step}; the line marks your approval", "{step}统计；竖线是批准之时")
SAVINGS = Phrase("What your approvals saved", "你的批准省下了什么")
SAVED_TOKENS = Phrase(
    "Saved up to {figures}: {each:,} fewer on each of about {requests:request/requests} since.",
    "最多可省下的量是{figures}：此后约 {requests:,} 次请求，每次少 {each:,} 个。",
)
SAVED_SOME = Phrase(
    "Saved {figures}, estimated from the earlier rate.", "按此前的频率估计，省下了 {figures}。"
)
SAVED_NONE = Phrase("No saving shows yet.", "还看不出节省。")
SAVED_NOT_YET = Phrase("Too early to tell.", "为时尚早，还无法判断。")
BEFORE_AND_SINCE = Phrase(
    "{verdict} The trouble came up {before:time/times} in {earlier:conversation/conversations} "
    "before, and {after:time/times} in {later} since.",
    "{verdict}此前 {earlier} 个会话中出现 {before} 次，此后 {later} 个会话中出现 {after} 次。",
)
NONE_SINCE = Phrase(
    "Too early to tell: there has been no conversation since.", "为时尚早：此后还没有新的会话。"
)
USED = Phrase("The skill has been used {count:time/times}.", "这个 Skill 已用过 {count} 次。")
REFUSED = Phrase(
    "{count:call/calls} that would have broken the rule stopped since.",
    "此后拦下了 {count} 次会违反规则的调用。",
)
