from luckless.progress import Progress
from luckless.solver.kernel.kernel_numpy import pull as pull
from luckless.solver.kernel.kernel_numpy import push as push
from luckless.solver.sieve import PackedLineup, PackedSieve

def sift(sieve: PackedSieve, lineup: PackedLineup, orders: bytes, epsilon: float, progress: Progress) -> bytes: ...
