"""Check settings against the schema, in words that a user can act on, and fill in its defaults."""

from copy import deepcopy
from functools import cache
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from beadwork.errors import InputError, suggestion
from beadwork.plumbing.home import HOME

TYPE_WORDS = {
    "object": "keys and values",
    "array": "a list",
    "string": "text",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
}


@cache
def schema() -> dict[str, Any]:
    return yaml.safe_load((HOME / "workflow/schemas/config.schema.yaml").read_bytes())


def validated(raw: Any) -> dict[str, Any]:
    errors = list(Draft202012Validator(schema()).iter_errors(raw))
    # A misspelt key also leaves a required one missing; the spelling is the news.
    misspelt = {error.json_path for error in errors if error.validator == "additionalProperties"}
    errors = [error for error in errors if error.validator != "required" or error.json_path not in misspelt]
    if errors:
        raise InputError("\n".join(dict.fromkeys(_explain(error) for error in errors)))
    return _with_defaults(raw, schema())


def _explain(error: ValidationError) -> str:
    where = ".".join(map(str, error.absolute_path)) or "The config"
    rule: Any = error.schema
    value: Any = error.instance
    match error.validator:
        case "additionalProperties":
            unknown = [key for key in value if key not in rule["properties"]]
            return "\n".join(f"{where}: unknown key '{key}'. {suggestion(key, rule['properties'])}" for key in unknown)
        case "enum":
            return f"{where}: unknown value '{value}'. {suggestion(value, rule['enum'])}"
        case "pattern":
            return f"{where}: '{value}' {rule['message']}."
        case "type":
            wanted = [rule["type"]] if isinstance(rule["type"], str) else rule["type"]
            found = "nothing" if value is None else repr(value)
            return f"{where}: needs {' or '.join(TYPE_WORDS[kind] for kind in wanted)}, but has {found}."
    return f"{where}: {error.message}."


def _with_defaults(value: Any, rule: Any) -> Any:
    if isinstance(value, float) and rule.get("type") == "integer":
        return int(value)
    if not isinstance(value, dict):
        return value
    known = rule.get("properties", {})
    defaults = {key: deepcopy(entry["default"]) for key, entry in known.items() if "default" in entry}
    return {
        key: _with_defaults(item, known.get(key) or rule["additionalProperties"])
        for key, item in (value | {key: item for key, item in defaults.items() if key not in value}).items()
    }
