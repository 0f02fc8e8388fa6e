format: 1
kind: battle
edition: '1942'
luck: dice
house_rules: {aa_reduction: sixth, finish_off: false}
attacker: 3 fighters, 1 submarine
defender: 1 submarine, 1 destroyer, 1 cruiser
answers: [stay, destroyer, break off]
dice: [6, 1, 1, 1, 6, 6, 6]
