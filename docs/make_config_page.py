"""Write docs/config.md from the schema. A test checks that the page is up to date."""

from pathlib import Path

import yaml

from beadwork.config.schema import TYPE_WORDS, schema

INTRO = """# Config

Every key of `config.yaml`. Paths are relative to the study folder, and an unknown key is an error. A file given with
`--configfile` replaces `config.yaml`; `--config seed=1` overrides one key. This page is generated from
`workflow/schemas/config.schema.yaml` by `python docs/make_config_page.py`.

Four kinds of value recur:

- **field**: A column's name, or `{column, pattern, out_of}`. The value is what the regular expression's first group
  finds in the cell, in any letter case. A prior or a majority is divided by `out_of`.
- **rows**: `{column: value}` or `{column: [values]}`. A row must match in every column.
- **items**: A pattern such as `AQ_{item}` or `aq{item:02}`, or a list of names in item order, in which `Q1_{1..10}`
  stands for ten.
- **spread**: A number, the same for everyone; `{low, high}`, uniform; or `{mean, sd}`, normal and cut off at the
  parameter's bounds, with an optional `jitter`, the SD of noise added after that.

Names of studies and analyses hold letters, digits, `-` and `_`.
"""


def sections(path, rule):
    if "properties" not in rule:
        path, rule = f"{path}.NAME", rule["additionalProperties"]
    lines = [
        "",
        f"## {f'`{path}`' if path else 'Top level'}",
        "",
        "| Key | Value | Default | Meaning |",
        "|---|---|---|---|",
    ]
    nested = []
    for key, entry in rule["properties"].items():
        is_section = entry.get("type") == "object" and "shape" not in entry
        kind = entry.get("shape") or ", ".join(f"`{v}`" for v in entry.get("enum", [])) or TYPE_WORDS[entry["type"]]
        default = "required" if key in rule.get("required", []) else ""
        if entry.get("default") not in (None, {}, [], ""):
            text = yaml.safe_dump(entry["default"], default_flow_style=True, width=999, sort_keys=False)
            default = f"`{text.removesuffix('...' + chr(10)).strip()}`"
        lines.append(f"| `{key}` | {'a section' if is_section else kind} | {default} | {entry['description']} |")
        nested += sections(f"{path}.{key}".lstrip("."), entry) if is_section else []
    return lines + nested


def page():
    return INTRO + "\n".join(sections("", schema())) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("config.md").write_text(page())
