format: 1
kind: battle
edition: anniversary
luck: low
house_rules: {aa_reduction: sixth, finish_off: false}
attacker: 2 infantry, 3 fighters, 3 bombers
defender: 4 infantry, 1 AA gun
dice: [4, 5, 5, 6]
seed: 5
