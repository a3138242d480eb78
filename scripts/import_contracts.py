"""An import-linter contract that allows a list of modules, where the built-in ones can only forbid."""

import sys

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    package = fields.StringField()

    def check(self, graph: ImportGraph, verbose: bool, **_: object) -> ContractCheck:
        package = str(self.package)
        allowed = {package, *sys.stdlib_module_names}
        strays = [
            f"{module} imports {imported}"
            for module in sorted({package, *graph.find_descendants(package)})
            for imported in sorted(graph.find_modules_directly_imported_by(module))
            if imported.partition(".")[0] not in allowed
        ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for stray in check.metadata["strays"]:
            output.print_error(stray)
