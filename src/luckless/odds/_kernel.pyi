from luckless.odds.kernel_numpy import push as push
