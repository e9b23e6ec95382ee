"""What the user docs promise, as one-line facts. At a release, add what this prints to `promised.txt`."""

import contextlib
import enum
import importlib
import inspect
import io
import json
import re
import tomllib
from pathlib import Path
from unittest import mock

import msgspec
import typer
from samtranslator.yaml_helper import yaml_parse

from local import cli

ROOT = Path(cli.__file__).parents[1]


# The members that docs/engine.md shows, and the fields of a view, which a computer player needs.
MEMBERS = {
    "Action": "seat verb place code undoes",
    "Ask": "LAID",
    "Card": "phase token",
    "Claim": "round seat place",
    "Edition": "rules",
    "Event": "kind cause summary visible_to",
    "Hint": "action reason percent",
    "HuntedView": """
        seat will owned discards pile_size hand_size laid_size survival_size ready resisted lays_two
        pending visits finished
    """,
    "Prompt": "kind options",
    "Refusal": "NOT_OWNED",
    "View": """
        of seat options round phase exploration rescue_left assimilation_left winner artemia_free marker
        reserve tokens hunted played blocked ineffective used hunt_size hunt_plays_left hunt_deck_size
        survival_deck_size hunt_discards survival_discards waiting window journal prompt hand laid cards draft
    """,
}
# The page describes these enumerations as a whole, so each of their values counts as shown.
VOCABULARY = {"Card", "Edition", "Pace", "Phase", "Place", "Side", "Team", "Token", "Verb"}
# The types that a program builds, with the number of arguments that the page passes by position.
BUILT_BY_PROGRAMS = {"Action": 3, "Claim": 3}


def engine():
    for package in ("game", "game.ai"):
        module = importlib.import_module(package)
        for name in module.__all__:
            yield f"{package}.{name}"
            yield from _describe(f"{package}.{name}", getattr(module, name))


def _describe(name, thing):
    if inspect.isfunction(thing):
        yield from _parameters(name, thing)
    elif inspect.isclass(thing):
        yield from _describe_class(name, thing)
    elif isinstance(thing, int):
        yield f"{name} = {thing}"
    else:
        yield from (f"{name} holds {msgspec.json.encode(each).decode()}" for each in thing)


def _describe_class(name, cls):
    yield from (f"{name} is a {base.__name__}" for base in cls.__mro__[:-1] if base.__module__ == "builtins")
    if cls.__name__ in VOCABULARY:
        yield from (f"{name}.{key} = {member.value!r}" for key, member in cls.__members__.items())
    if cls.__name__ in BUILT_BY_PROGRAMS:
        yield from _parameters(name, cls, BUILT_BY_PROGRAMS[cls.__name__])
    for key in MEMBERS.get(cls.__name__, "").split():
        member = getattr(cls, key, None)
        if inspect.isroutine(member):
            yield from _parameters(f"{name}.{key}", member)
        elif isinstance(member, enum.Enum):
            yield f"{name}.{key} = {member.value!r}"
        elif member is not None:
            yield f"{name}.{key}"


def _parameters(name, function, shown=None):
    parameters = list(inspect.signature(function).parameters.values())
    yield f"{name} requires {sorted(each.name for each in parameters if each.default is each.empty)}"
    for position, each in enumerate(parameters[:shown]):
        yield f"{name} takes {each.name}" + ("" if each.kind == each.KEYWORD_ONLY else f" at {position}")
        if isinstance(each.default, int | str | None):
            yield f"{name} has {each.name} default to {json.dumps(each.default)}"


def _command_line():
    with mock.patch.object(typer.Typer, "__call__", autospec=True) as call:
        cli.main()
    return typer.main.get_command(call.call_args.args[0])


def command_line():
    for name, command in _command_line().commands.items():
        yield f"not-alone {name} requires {[each.name for each in command.params if each.required]}"
        yield from (f"not-alone {name} {flag}" for each in command.params for flag in each.opts)


def arena_json():
    arguments = ["arena", "random", "random", "--games", "1", "--players", "2", "--jobs", "1", "--json"]
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        _command_line().main(arguments, standalone_mode=False)
    return _keys("arena --json ", json.loads(printed.getvalue()))


def _keys(prefix, value):
    if isinstance(value, list):
        for each in value:
            yield from _keys(f"{prefix}[]", each)
    elif isinstance(value, dict):
        for key, each in value.items():
            yield f"{prefix}.{key}"
            yield from _keys(f"{prefix}.{key}", each)


def stack():
    template = yaml_parse((ROOT / "infra" / "template.yaml").read_text())
    parameters = template["Parameters"]
    yield f"stack requires {[name for name, spec in parameters.items() if 'Default' not in spec]}"
    yield from (f"stack parameter {name} = {spec.get('Default')!r}" for name, spec in parameters.items())
    yield from (f"stack output {name}" for name in template["Outputs"])
    for name, resource in template["Resources"].items():
        properties = resource.get("Properties", {})
        if re.search("DynamoDB|SQS|SecretsManager|Logs|Custom", resource["Type"]):
            yield f"stack resource {name} is a {resource['Type']}"
        if "KeySchema" in properties:
            yield f"stack keys {[key['AttributeName'] for key in properties['KeySchema']]}"
        if "Handler" in properties:
            module, _, function = properties["Handler"].rpartition(".")
            entry = inspect.signature(getattr(importlib.import_module(module), function))
            yield f"entry {properties['Handler']} takes {len(entry.parameters)} arguments"


def tooling():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    yield from (f"extra {name}" for name in project["optional-dependencies"])
    yield from (f"script {name}" for name in project["scripts"])
    makefiles = (ROOT / "Makefile").read_text() + (ROOT / "infra" / "build.mk").read_text()
    yield from (f"make {target}" for target in re.findall(r"^([a-z][a-z-]*):", makefiles, re.MULTILINE))


def facts():
    return {*engine(), *command_line(), *arena_json(), *stack(), *tooling()}


if __name__ == "__main__":
    print("\n".join(sorted(facts())))
