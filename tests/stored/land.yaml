format: 1
kind: battle
edition: classic
luck: none
house_rules: {aa_reduction: sixth, finish_off: false}
attacker: 3 infantry, 3 tanks
defender: 3 infantry
answers: [tank, break off, concede]
