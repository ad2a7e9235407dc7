"""How much of the hot kernels' floating-point machine code works on whole vectors. For x86-64."""

import re
from pathlib import Path

import numba
import numpy as np
from measure import print_table

from caspdb import measures
from caspdb.scoring import alignment_refinement, alignment_seeds, contacts, gdt_search, kept_distances
from caspdb.simulation.proteins import simulate_protein

_ARITHMETIC = re.compile(r"^\s+v?(?:add|sub|mul|div|sqrt|min|max|cmp\w*|fn?m\w+?)([ps])[sd]\s", re.MULTILINE)


def vectorisation(_: Path) -> None:
    native = simulate_protein(60, np.random.default_rng(0)).native()
    measures.gdt(native.ca, native.ca)
    measures.match_template(native.ca, native.sequence, native.ca, native.sequence)
    measures.contact_accuracy(native.ca, native.ca)
    measures.lddt(native.atoms, measures.lddt_reference(native.atoms, native.sequence))
    rows = []
    for module in (gdt_search, alignment_seeds, alignment_refinement, kept_distances, contacts):
        for name, kernel in vars(module).items():
            if (
                getattr(kernel, "signatures", None)
                and kernel.__module__ == module.__name__
                and _is_kernel(kernel)
            ):
                kinds = _ARITHMETIC.findall(_assembly(kernel))
                rows.append(
                    (f"`{module.__name__.rpartition('.')[2]}.{name}`", kinds.count("p"), kinds.count("s"))
                )
    print_table("Arithmetic instructions in the compiled kernels", ("Kernel", "Vector", "Scalar"), rows)


def _is_kernel(function: numba.core.dispatcher.Dispatcher) -> bool:
    return not function.targetoptions.get("forceinline")


def _assembly(kernel: numba.core.dispatcher.Dispatcher) -> str:
    """Compiled afresh, since code from the cache cannot be inspected."""
    fresh = numba.jit(**kernel.targetoptions)(kernel.py_func)
    fresh.compile(kernel.signatures[0])
    return str(fresh.inspect_asm(kernel.signatures[0]))
