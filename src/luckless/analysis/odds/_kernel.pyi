from luckless.analysis.odds.kernel_numpy import push as push
