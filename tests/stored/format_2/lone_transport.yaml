format: 2
kind: battle
edition: '1942'
luck: none
house_rules: {aa_reduction: sixth, finish_off: false}
fleet:
  units: 2 transports (2 infantry, 2 artillery), 1 submarine
  order_of_loss: [submarine, transport]
enemy_fleet:
  units: 1 transport
  order_of_loss: [transport]
attacker:
  units: 1 tank
  order_of_loss: [infantry, artillery, tank]
defender:
  units: 2 infantry
  order_of_loss: [infantry]
answers: [artillery]
