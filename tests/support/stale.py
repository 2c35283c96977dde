from revolved.pipeline.neat import check
from revolved.pipeline.neat_report import report_of


def findings_in(workspace, path):
    """What `neat --check` finds, in this process."""
    return report_of(check(workspace, path), workspace.language)["findings"]
