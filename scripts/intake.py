import sys
from pathlib import Path

from job import Job

from beadwork.intake.pseudonyms import write_key
from beadwork.intake.study import read_study
from beadwork.stale import remove_results

with Job(private=True) as job:
    name = job.wildcards.study
    remove_results(Path("results", name))
    key = Path("private", name, "key.json")
    intake = read_study(job.rule.config["studies"][name], key)
    intake.require_usable()
    write_key(intake.key, key)
    if strays := (intake.ledger["unit"] == "withdrawn id").sum():
        print(f"Note: {strays} of the withdrawn ids match nobody. `beadwork check` lists them.", file=sys.stderr)
    job.write(ledger=intake.ledger, **intake.results)
