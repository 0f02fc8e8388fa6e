format: 2
kind: battle
edition: global
luck: dice
house_rules: {aa_reduction: sixth, finish_off: false}
attacker:
  units: 2 destroyers
  order_of_loss: [destroyer]
defender:
  units: 1 destroyer
  order_of_loss: [destroyer, fighter]
  kamikaze: 1 on dd
  scramble: 1 ftr
  scrambled: 1 ftr
hits: [1, 1, 0, 1, 1]
