import sys
from pathlib import Path

from job import Job

from beadwork.intake.registry import open_key, register
from beadwork.intake.study import read_study
from beadwork.plumbing.stale import remove_results, tables_changed
from beadwork.storage import write_table

with Job(private=True) as job:
    name, studies = job.wildcards.study, job.rule.config["studies"]
    intake = read_study(studies[name], open_key(studies).people)
    intake.require_usable()
    intake = intake.pseudonymous(register(intake.ids, name, studies))
    if strays := (intake.ledger["unit"] == "withdrawn id").sum():
        print(f"Note: {strays} of the withdrawn ids match nobody. `beadwork check` lists them.", file=sys.stderr)
    incoming = Path(job.rule.output[0])
    for table, rows in (intake.results | {"ledger": intake.ledger}).items():
        write_table(rows, incoming / f"{table}.csv")
    if tables_changed(name, [incoming / f"{table}.csv" for table in intake.results]):
        remove_results(name, job.rule.config["analyses"])
