"""Decides whether a lesson belongs to the project, to the person or in memory."""

from collections.abc import Sequence

from revolved_store.values.edits import Category
from revolved_store.values.lessons import Tier


def tier_of(text: str, category: Category, projects: int = 1, quotes: Sequence[str] = ()) -> Tier:
    if category == "new_knowledge":
        return "user" if projects >= 3 else "memory"
    return "user" if projects > 1 or category == "preference" else "project"
