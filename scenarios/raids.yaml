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
---
name: Six bombers, with dice
note: Five of six get through on average, and each of those rolls 3.5.
kind: raid_odds
luck: dice
bombers: 6
expect: {ipc_damage: 17.5, attacker: {ipc_lost: 15}}
