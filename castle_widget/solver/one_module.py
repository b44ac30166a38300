"""Letting compiled code call a kernel, which is then compiled into its caller's own module.

Numba's usual way optimises each function with all that it calls, so the innermost kernels would
be compiled again at every level of calls. This way they are optimised once, together.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from numba import types
from numba.core import compiler
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

_ANNOTATED_TYPES = {int: types.int64, bool: types.boolean, None: types.none}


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
    flags.no_rewrites = flags.forceinline = True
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
