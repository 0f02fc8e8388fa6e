"""The compiled kernel if there is one, or else the same sums in numpy."""

try:
    from luckless.solver.kernel import _kernel as kernel
except ImportError:
    from luckless.solver.kernel import kernel_numpy as kernel  # type: ignore[no-redef]

__all__ = ["kernel"]
