name: Norway
at: norway
fleet: "uk: 1 bb, 1 trn (2 inf)"
enemy_fleet: "germany: 1 sub"
attacker: "uk: 1 bmr"
defender: "germany: 1 inf"
# The transport and its cargo are repaired for 5, and land whole. The battleship has fought, so it does not bombard.
expect: {captured: true, rounds: [{attacker: {dealt: 6}}], total: {attacker_ipc_lost: 6, defender_ipc_lost: 8}}
