from luckless.solver.kernel.choices_numpy import follow as follow
from luckless.solver.kernel.choices_numpy import solve as solve
