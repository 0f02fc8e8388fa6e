name: Pearl Harbor
attacker: 2 bb, 1 cv, 1 sub, 2 ftr, 1 bmr
defender: 1 cv, 1 sub, 1 ftr
expect: {outcome: attacker_wins, attacker: {ipc_lost: 14}, defender: {ipc_lost: 38}}
---
name: Scapa Flow
note: 4 DP from the first strike silence the battleship before it can fire.
attacker: 2 subs
defender: 1 bb
expect: {outcome: attacker_wins, rounds: [{defender: {dealt: 0}}]}
---
name: North Atlantic convoy
note: The cargo sinks with its transport.
attacker: 2 subs, 1 ftr
defender: rosters/convoy.yaml
expect: {defender: {lost: {battleship: 1, transport: 1, infantry: 2}}}
---
name: Cape Matapan
note: The submarine can hit only the ship, so the attacker carries damage on two units.
attacker: {units: "1 ftr, 1 bb", break_off_after: 1}
defender: 1 sub, 1 trn, 1 cv
expect: {rounds: [{attacker: {carryover: {fighter: 4, battleship: 2}}}]}
---
name: Bay of Biscay
note: The submarines cannot hit back, so they slip away with their damage.
attacker: 1 bmr
defender: {units: 2 subs, withdraw_subs_after: 1}
expect: {outcome: defender_withdrew, defender: {survivors: {submarine: 1}, rebuilding: {submarine: 1}}}
