"""Calls of the files in a project's subfolders, which ``cd`` or ``run`` may bring into reach."""

from nntoolbox.translator.inference.usage import Usage, script_name
from nntoolbox.translator.syntax.files import Folder
from nntoolbox.translator.syntax.tree import Assign, Block, Index, Name, Text, called, walk


def _statements(body: Block, usage: Usage) -> list[Assign]:
    nodes = walk(*body, *(node for script in usage.scripts for node in script.body))
    return [node for node in nodes if isinstance(node, Assign) and not node.targets]


def changes_folder(body: Block, usage: Usage, folder: Folder) -> bool:
    """A script that is run in another folder may add to the path from there."""
    names = {declared.name for declared in usage.library}
    runs = (node for node in _statements(body, usage) if called(node.value)[0] == "run") if "run" in names else ()
    return "cd" in names or any(not folder.has(script_name(node)) for node in runs)


def evaluate_commands(names: set[str], body: Block, usage: Usage) -> bool:
    """Put ``eval`` around each statement that is one of the names alone, since it may be a script. Were there any?"""
    statements = _statements(body, usage) if names & usage.mentioned else []
    found = [
        (node, node.value.name) for node in statements if isinstance(node.value, Name) and node.value.name in names
    ]
    for node, name in found:
        node.value = Index(node.place, Name(node.place, "eval"), [Text(node.place, name if node.shown else f"{name};")])
    return bool(found)
