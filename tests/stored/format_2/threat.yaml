format: 2
kind: battle
edition: '1942'
luck: dice
house_rules: {aa_reduction: sixth, finish_off: false}
attacker:
  units: 2 infantry, 1 tank
  order_of_loss: [infantry, tank]
  best_play: true
defender:
  units: 1 infantry
  order_of_loss: [infantry]
  best_play: true
threat: 1 tank
aim: trade
dice: [1, 6, 6, 6]
territory_value: 2
