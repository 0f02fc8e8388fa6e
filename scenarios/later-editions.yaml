name: West Russia
note: Artillery lifts two infantry. Low Luck turns 12 into two sure hits, and 4 into one die.
edition: 1942
luck: low
dice: [5]
attacker: 3 inf, 2 art, 1 tank
defender: 2 inf
expect: {captured: true, rounds: [{attacker: {dealt: 12, hits: 2}, defender: {hits: 0}}]}
---
name: Coral Sea
note: With no destroyer, aircraft cannot touch submarines.
edition: anniversary
attacker: 2 ftr
defender: 2 subs
expect: {outcome: standoff, rounds: []}
---
name: Iwo Jima
note: A group's own edition. Only two of the three battleships may bombard for two marines.
edition: editions/club.yaml
attacker: 2 marines, 3 bb
defender: 2 inf
expect: {captured: true, rounds: [{attacker: {dealt: 12}}]}
---
name: A border skirmish
note: One infantry against one, with dice.
kind: odds
edition: 1942
luck: dice
attacker: 1 inf
defender: 1 inf
expect: {outcomes: {attacker_wins: 0.25, defender_wins: 0.625, both_destroyed: 0.125}}
