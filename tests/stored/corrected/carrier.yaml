format: 1
kind: battle
edition: global
luck: dice
house_rules: {aa_reduction: sixth, finish_off: false}
attacker: 3 bombers
defender: 1 carrier, 1 destroyer, 1 cruiser
answers: [cruiser, break off]
dice: [1, 1, 6, 6, 6, 6]
