from revolved_store.values.phrase import Phrase

LIST = Phrase(
    "List the rules in force instead. Inside a project, --all adds the other projects'.",
    "改为列出生效中的规则。在项目里加上 --all，可一并列出其他项目的规则。",
)
REJECT = Phrase(
    "Queue the removal of a rule in force, by its id in `list --rules`.",
    "把删除某条生效规则的建议排入队列，编号见 `list --rules`。",
)
RULES_OR_NEAR = Phrase("Give either --rules or --near.", "--rules 和 --near 只能选一个。")
IDS_OR_RULE = Phrase(
    "Give either proposals' IDs, or --rule with a rule's.",
    "请给出建议编号，或用 --rule 给出规则编号，二者选一。",
)

FILE = Phrase(
    "{place}: {count:rule/rules}, about {tokens:token/tokens}",
    "{place}：{count} 条规则，约 {tokens} 个 token",
)
LINE = Phrase("line {line}", "第 {line} 行")
FROM_PROPOSAL = Phrase("from proposal {proposal}", "来自建议 {proposal}")
AGE = Phrase("{days:day/days} old", "已有 {days} 天")
AT_LEAST = Phrase("at least {days:day/days} old", "至少已有 {days} 天")
TODAY = Phrase("added today", "今天添加")
AGE_UNKNOWN = Phrase("age unknown", "添加时间不详")
TOKENS = Phrase("{tokens:token/tokens}", "{tokens} token")
KEPT = Phrase("followed {followed}, broken {broken}", "遵守 {followed} 次，违反 {broken} 次")
CAME_BACK = Phrase(
    "{followed} without its error, {broken} with it",
    "{followed} 次没有出错，{broken} 次出了这个错",
)
SAID_AGAIN = Phrase("you said it again {repeated:time/times}", "你又说过 {repeated} 次")
REVERSED = Phrase("you have since said the opposite", "你后来说了相反的话")
NO_CHANCE = Phrase("has not come up since it was added", "添加之后还没用到过")
NO_RECORD = Phrase("no record", "没有记录")
NO_RULES = Phrase(
    "No rule is in force. `revolved remember` queues one in your own words.",
    "还没有生效中的规则。`revolved remember` 可以用你自己的话添加一条。",
)
HOW_TO_REMOVE = Phrase(
    "`revolved reject --rule ID` queues the removal of one.",
    "`revolved reject --rule 编号` 可把删除某条规则的建议排入队列。",
)

REMOVE = Phrase("Remove this rule: {rule}", "删除这条规则：{rule}")
YOU_ASKED = Phrase("You asked to remove it.", "你要求删除它。")
QUEUED = Phrase(
    "Nothing has changed yet. `revolved approve {id}` removes it, and `revolved undo {id}` then "
    "puts it back.",
    "目前还没有改动。`revolved approve {id}` 会删除它，之后可用 `revolved undo {id}` 恢复。",
)
NO_SUCH_RULE = Phrase(
    "No rule in force has the id {id}. `revolved list --rules` shows them.",
    "没有编号为 {id} 的生效规则。`revolved list --rules` 可列出全部规则。",
)
ONLY_BY_UNDO = Phrase(
    "That rule is in memory or in a file that is only added to. `revolved undo {id}` takes it out.",
    "这条规则在记忆里，或在只追加不改动的文件里。可用 `revolved undo {id}` 撤销。",
)
ONLY_BY_HAND = Phrase(
    "“{rule}” is part of a larger passage, or in a file that revolved may not rewrite. "
    "Remove it yourself, in {path}.",
    "“{rule}”是一段内容的一部分，或所在的文件不允许 revolved 改写。请在 {path} 中自行删除。",
)
