"""What a configuration of an earlier release needs in order to open."""

from grnbench.algorithms.plugins.spec import MethodSpec
from grnbench.data.errors import examples, remarks

REMOVED_OPTIONS = {"stacked": {"reduction", "embedding"}}
"""Each switched off features that the method no longer has."""


def without_removed_options(spec: MethodSpec) -> MethodSpec:
    removed = set() if spec.command else REMOVED_OPTIONS.get(spec.method or spec.name, set())
    if not (found := sorted(removed & spec.options.keys())):
        return spec
    remarks.warning(f"{spec.name!r}: {examples(found)} no longer do anything. Remove them.")
    options = {key: value for key, value in spec.options.items() if key not in removed}
    return spec.model_copy(update={"options": options})
