"""For `list`, `show` and `history`."""

from revolved_store.values.phrase import Phrase

LIST_HELP = Phrase("List the proposals that await you.", "列出等待你处理的建议。")
LIST_ALL = Phrase("Include the waiting and the decided.", "包括排队中和已处理的建议。")
LIST_NEAR = Phrase("Show what almost qualified, and why not.", "显示差一点入选的内容及原因。")
NONE_PENDING = Phrase(
    "No proposal is pending. `revolved scan` looks for new ones.",
    "没有待审的建议。运行 `revolved scan` 可查找新建议。",
)
NONE_NEAR = Phrase("Nothing came close in the last scan.", "上次扫描没有接近入选的内容。")
NEAR_HINT = Phrase(
    "\nTo keep one anyway: `revolved approve ID`, with `--text` to reword it.",
    "\n如果仍想保留某一条：`revolved approve 编号`，可加 `--text` 改写。",
)
SHOW_HELP = Phrase(
    "Show a proposal, its evidence and the exact change.", "查看一条建议、它的依据和具体改动。"
)
SHARED = Phrase(
    "{path} is tracked by git, so everyone who has the repository will see this.",
    "{path} 受 git 管理，所有能访问该仓库的人都会看到这项改动。",
)
HISTORY_HELP = Phrase(
    "List what you approved, rejected and undid, latest first.",
    "按时间倒序列出你批准、拒绝和撤销过的建议。",
)
NO_HISTORY = Phrase("You have not decided on any proposal yet.", "你还没有处理过任何建议。")
