format: 1
kind: battle
edition: revised
luck: dice
house_rules: {aa_reduction: sixth, finish_off: false}
attacker: 3 submarines, 1 destroyer
defender: 4 submarines
dice: [2, 4, 3, 4, 4, 1, 1, 6, 2, 2, 6, 3, 6, 3, 4, 1, 4, 6, 4, 5, 5, 1]
seed: 3
