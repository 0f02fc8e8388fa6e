# The Soviet opening of the Classic game: spill, carryover and a repair bill.
name: Ukraine
attacker: 8 inf, 3 arm, 2 ftr
defender: 3 inf, 2 arm, 1 ftr
expect:
  outcome: attacker_wins
  captured: true
  attacker: {survivors: {infantry: 5, tank: 3, fighter: 2}, ipc_lost: 10}
