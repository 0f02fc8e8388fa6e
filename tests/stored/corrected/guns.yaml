format: 1
kind: battle
edition: '1942'
luck: dice
house_rules: {aa_reduction: sixth, finish_off: false}
attacker: {units: 2 infantry, break_off_after: 1}
defender: 1 infantry, 1 AA gun
dice: [1, 6, 6]
