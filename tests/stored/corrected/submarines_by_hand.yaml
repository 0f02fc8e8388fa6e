format: 1
kind: battle
edition: revised
luck: dice
house_rules: {aa_reduction: sixth, finish_off: false}
attacker: 1 submarine, 1 destroyer
defender: 1 submarine
dice: [1]
