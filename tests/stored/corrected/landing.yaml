format: 1
kind: battle
edition: classic
luck: dice
house_rules: {aa_reduction: sixth, finish_off: false}
attacker: {units: '2 transports (2 infantry, 1 tank)', amphibious: true}
defender: 1 fighter
dice: [6, 6, 1, 1]
seed: 2
