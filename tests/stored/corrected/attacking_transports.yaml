format: 1
kind: battle
edition: '1942'
luck: dice
house_rules: {aa_reduction: sixth, finish_off: false}
attacker: 2 transports, 1 destroyer
defender: 1 destroyer
answers: [fight on]
dice: [6, 1]
