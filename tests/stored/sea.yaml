format: 1
kind: battle
edition: classic
luck: none
house_rules: {aa_reduction: sixth, finish_off: false}
attacker: 1 fighter, 2 transports (2 infantry), 1 carrier
defender: 2 submarines
answers: [transport (2 infantry), withdraw, rebuild, rebuild, sacrifice, rebuild]
