"""The compiled kernel for best play if there is one, or else the same sums in numpy."""

try:
    from luckless.solver.kernel import _choices as kernel
except ImportError:
    from luckless.solver.kernel import choices_numpy as kernel  # type: ignore[no-redef]

__all__ = ["kernel"]
