"""The template as CloudFormation would get it: put through SAM's transform, its conditions decided."""

from copy import deepcopy
from functools import cache

from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator
from samtranslator.yaml_helper import yaml_parse

from tests.support import ROOT

_ABSENT = object()


@cache
def _parsed():
    return yaml_parse((ROOT / "infra" / "template.yaml").read_text())


def source():
    return deepcopy(_parsed())


class Stack:
    """References to other resources read as `Table` or `Table.Arn`, parameters as their values."""

    def __init__(self, code="s3://bucket/code", **parameters):
        template = source()
        template["Globals"]["Function"]["CodeUri"] = code
        defaults = {name: spec.get("Default", name) for name, spec in template["Parameters"].items()}
        self._values = defaults | parameters | {"AWS::NoValue": _ABSENT, "AWS::StackName": "not-alone"}
        session = type("Session", (), {"region_name": "us-east-1"})
        translated = Translator({}, Parser(), boto_session=session).translate(template, {})
        self._conditions = {name: self._resolve(rule) for name, rule in translated["Conditions"].items()}
        self.outputs = {name: self._resolve(spec["Value"]) for name, spec in translated["Outputs"].items()}
        self.resources = {
            name: self._resolve(resource)
            for name, resource in translated["Resources"].items()
            if self._conditions.get(resource.get("Condition"), True)
        }

    def __getitem__(self, name):
        return self.resources[name].get("Properties", {})

    def of_type(self, kind):
        return {name: self[name] for name, resource in self.resources.items() if resource["Type"] == kind}

    def grants(self, function):
        """Every (action, resource) that the function's role allows."""
        role = self[self[function]["Role"].removesuffix(".Arn")]
        policies = role["Policies"] + [self[name] for name in role.get("ManagedPolicyArns", [])]
        statements = [s for policy in policies for s in policy["PolicyDocument"]["Statement"]]
        assert all(
            s.keys() == {"Effect", "Action", "Resource"} and s["Effect"] == "Allow" for s in statements
        )
        return {(action, s["Resource"]) for s in statements for action in _listed(s["Action"])}

    def _resolve(self, node):
        match node:
            case {"Ref": name}:
                return self._values.get(name, name)
            case {"Fn::GetAtt": path}:
                return ".".join(_listed(path))
            case {"Fn::If": [condition, yes, no]}:
                return self._resolve(yes if self._conditions[condition] else no)
            case {"Fn::Not": [rule]}:
                return not self._resolve(rule)
            case {"Fn::Equals": [left, right]}:
                return self._resolve(left) == self._resolve(right)
            case dict():
                return {k: value for k, v in node.items() if (value := self._resolve(v)) is not _ABSENT}
            case list():
                return [self._resolve(item) for item in node]
        return node


def _listed(value):
    return value if isinstance(value, list) else [value]
