"""The files that are generated from declarations. `make generated` writes them, and a unit test finds stale ones."""

from . import docs, host_tables, suite_schema

# The host's tables come first, since the controller's code imports them.
FILES = {
    "plugins/module_utils/_services/declared.py": host_tables.services,
    "plugins/module_utils/_services/registry.py": host_tables.service_modules,
    "plugins/module_utils/_steps/registry.py": host_tables.kinds,
    "roles/smoke/defaults/main.yml": docs.defaults,
    "docs/variables.md": docs.variables,
    "docs/facts.md": docs.facts,
    "docs/changes.md": docs.changes,
    "docs/schemas/suite.json": suite_schema.text,
}
