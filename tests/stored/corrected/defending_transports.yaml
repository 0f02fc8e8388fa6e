format: 1
kind: battle
edition: '1942'
luck: none
house_rules: {aa_reduction: sixth, finish_off: false}
attacker: 2 fighters
defender: 3 transports, 1 submarine
answers: [stay, break off, hold]
