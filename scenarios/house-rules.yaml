# One battle under each reading of the rules.
defaults:
  attacker: 5 inf, 3 arm, 2 ftr, 1 bmr
  defender: 6 inf, 1 arm, 1 ftr, aa
scenarios:
  - name: Leningrad
    house_rules: {aa_reduction: sixth, finish_off: false}
    expect: {attacker: {ipc_lost: 23}}
  - name: Leningrad, AA takes off 6
    house_rules: {aa_reduction: six, finish_off: false}
    expect: {attacker: {ipc_lost: 28}, defender: {rebuilding: {fighter: 1}}}
  - name: Leningrad, fought out
    house_rules: {aa_reduction: six, finish_off: true}
    expect: {defender: {rebuilding: {}, ipc_lost: 35}}
