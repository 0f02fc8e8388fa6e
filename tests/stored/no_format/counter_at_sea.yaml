kind: odds
luck: none
attacker: {units: "1 bb, 1 trn (1 inf)", amphibious: true}
defender: 1 factory
counter: 3 sub
