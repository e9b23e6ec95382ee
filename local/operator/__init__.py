"""The operator's tools. Each works on the file that `poll` keeps and on a deployed table alike."""


class ToolError(Exception):
    """Its text tells the operator what went wrong and what to do."""
