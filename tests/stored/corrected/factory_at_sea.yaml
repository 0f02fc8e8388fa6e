format: 1
kind: battle
edition: classic
luck: none
house_rules: {aa_reduction: sixth, finish_off: false}
attacker: 2 submarines
defender: 1 transport, 1 factory
