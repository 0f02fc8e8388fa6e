name: Karelia
note: Rosters, and a gun. Its 6 DP wait while the tanks live, then cost a fighter.
attacker: rosters/german-army.yaml
defender: rosters/karelia-garrison.yaml
expect: {captured: true, attacker: {lost: {infantry: 2, fighter: 1}}}
---
name: Egypt
note: The infantry is ineffective after round 1 and does not fire in round 2.
attacker: 1 inf, 1 arm, 1 bmr
defender: 1 inf, 1 arm
expect: {captured: true, rounds: [{attacker: {dealt: 8}}, {attacker: {dealt: 7}}]}
---
name: China, won but not taken
note: The only ground unit leaves the map to be rebuilt.
attacker: 1 inf, 2 ftr, 1 bmr
defender: 2 inf
expect: {outcome: attacker_wins, captured: false}
---
name: China, taken at a price
attacker: {units: "1 inf, 2 ftr, 1 bmr", keep_land: true}
defender: 2 inf
expect: {captured: true, attacker: {rebuilding: {fighter: 1}, ipc_lost: 8}}
---
name: Soviet Far East
note: A landing. The battleship adds 4 to the first round only.
attacker: 5 inf, 1 ftr, 1 bb
defender: 2 inf, 1 arm
expect: {captured: true, rounds: [{attacker: {dealt: 12}}, {attacker: {dealt: 7}}]}
---
name: Battle of Britain
note: With no ground support the gun's DP land at once, so one fighter never fires.
attacker: 3 ftr
defender: 2 inf, aa
expect: {outcome: attacker_wins, captured: false, attacker: {ipc_lost: 18}}
---
name: Caucasus, hit and run
attacker: {units: "3 inf, 3 arm", break_off_after: 1}
defender: 3 inf
expect: {outcome: attacker_broke_off, defender: {ipc_lost: 6}}
---
name: Caucasus, conceded
note: The defender gives up its last unit so that the tanks must stay.
attacker: {units: "3 inf, 3 arm", break_off_after: 1}
defender: {units: 3 inf, concede: true}
expect: {outcome: defender_conceded, captured: true, defender: {ipc_lost: 9}}
---
name: Libya, worn out
note: Starting damage, and an attacker with no cash to spare for repairs.
attacker: {units: 2 arm, damage: {tank: 3}, repair: false}
defender: {units: 2 inf, damage: {infantry: 4}}
expect: {outcome: attacker_wins, captured: false, attacker: {lost: {tank: 2}}}
