defaults: {kind: raid}
scenarios:
  - name: The Blitz
    bombers: 3
    expect: {ipc_damage: 9, attacker: {rebuilding: {bomber: 1}, ipc_lost: 8}}
  - name: The Blitz, effective bombers only
    bombers: 3
    house_rules: {raid_counts: effective}
    expect: {ipc_damage: 6}
  - name: The Ruhr, with little left to lose
    bombers: 7
    treasury: 16
    expect: {ipc_damage: 16, attacker: {lost: {bomber: 1}}}
