"""Two extensions to Numba that halve the time to compile the kernels, and speed them up.

`Reference` passes a named tuple by its address. Numba passes a tuple field by field, and an array
as seven words, so each kernel would otherwise take two hundred arguments.

`register_kernel` compiles a kernel into its caller's own module. Numba's usual way optimises each
function with all that it calls, so the innermost kernels would be compiled again at every level.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from numba import config, types
from numba.core import cgutils, compiler
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_global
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


_ANNOTATED_TYPES = {int: types.int64, bool: types.boolean, None: types.none}
_MOST_LINES_INLINED = 22


def register_kernel(kernel: Callable[..., object]) -> None:
    """The kernel's annotations give its types, so each has one version, in 64-bit integers."""
    declared = inspect.signature(kernel, eval_str=True)
    compiled: WeakKeyDictionary[Any, Any] = WeakKeyDictionary()

    @infer_global(kernel)
    class Call(AbstractTemplate):
        def generic(self, arguments: Any, _keywords: Any) -> Any:
            parameters = zip(declared.parameters.values(), arguments, strict=True)
            taken = [_ANNOTATED_TYPES.get(each.annotation, given) for each, given in parameters]
            return _ANNOTATED_TYPES[declared.return_annotation](*taken)

    @lower_builtin(kernel, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        module = context.active_code_library
        if module not in compiled:
            compiled[module] = _compile_into(module, context, kernel, signature)
        return context.call_internal(builder, compiled[module], signature, arguments)


def _compile_into(module: Any, context: Any, kernel: Any, signature: Any) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.no_rewrites = True
    flags.noalias = True  # Writing to an array cannot change the tuple that holds it.
    # Copying a long kernel into each of its callers gains no speed, and is slow to compile.
    flags.forceinline = len(inspect.getsourcelines(kernel)[0]) <= _MOST_LINES_INLINED
    flags.error_model = "numpy"
    result = compiler.compile_extra(
        context.typing_context,
        context,
        kernel,
        signature.args,
        signature.return_type,
        flags,
        locals={},
        library=module,
    )
    # Nothing outside the module calls it, so it need not be kept once it is inlined.
    module.get_function(result.fndesc.llvm_func_name).linkage = "linkonce_odr"
    return result.fndesc
