from luckless.solver.kernel.kernel_numpy import pull as pull
from luckless.solver.kernel.kernel_numpy import push as push
