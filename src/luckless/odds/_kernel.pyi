from luckless.odds.kernel_numpy import pull as pull
from luckless.odds.kernel_numpy import push as push
