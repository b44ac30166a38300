"""A Numba type that passes a named tuple to compiled functions by its address.

Numba passes a tuple field by field, and an array as seven words, so each kernel would take two
hundred arguments. That doubles the time to compile, and slows every call that is not inlined.
"""

from __future__ import annotations

from typing import Any

from numba import config, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    type_callable,
)

from .kernels.space import shared


class Reference(types.Type):
    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(f"Reference({target.instance_class.__name__})")

    @property
    def key(self) -> Any:
        return self.target

    def type_of(self, field: str) -> Any:
        """A nested tuple is reached by reference too, and an array by its bare data pointer."""
        held = self.target[self.target.fields.index(field)]
        if isinstance(held, types.BaseNamedTuple):
            return Reference(held)
        if isinstance(held, types.Array) and not config.BOUNDSCHECK:
            return types.CPointer(held.dtype)
        return held


@register_model(Reference)
class _ReferenceModel(models.PrimitiveModel):
    def __init__(self, manager: Any, reference: Reference) -> None:
        target = manager.lookup(reference.target).get_value_type()
        super().__init__(manager, reference, target.as_pointer())


@infer_getattr
class _ReferenceFields(AttributeTemplate):
    key = Reference

    def generic_resolve(self, reference: Reference, field: str) -> Any:
        return reference.type_of(field)


@lower_getattr_generic(Reference)
def _read_field(context: Any, builder: Any, reference: Reference, address: Any, field: str) -> Any:
    index, wanted = reference.target.fields.index(field), reference.type_of(field)
    place = cgutils.gep_inbounds(builder, address, 0, index)
    if isinstance(wanted, Reference):
        return place
    if isinstance(wanted, types.CPointer):
        return context.make_array(reference.target[index])(context, builder, ref=place).data
    return builder.load(place)


@type_callable(shared)
def _type_shared(_context: Any) -> Any:
    return lambda target: Reference(target)


@lower_builtin(shared, types.BaseNamedTuple)
def _take_address(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    """The address of a copy of the tuple, good until the calling function returns."""
    return cgutils.alloca_once_value(builder, arguments[0])
