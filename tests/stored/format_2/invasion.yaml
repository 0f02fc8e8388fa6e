format: 2
kind: battle
edition: classic
luck: none
house_rules: {aa_reduction: sixth, finish_off: false}
fleet:
  owners:
    uk: 1 transport, 1 battleship
    usa:
      units: none
      cargo: {infantry: 2}
      carried_by: uk
  order_of_loss: [transport, battleship]
enemy_fleet:
  owners: {germany: 1 submarine}
  order_of_loss: [submarine]
attacker:
  owners: {uk: 1 bomber}
  order_of_loss: [infantry, bomber]
defender:
  owners: {japan: 1 infantry, germany: '1 AA gun, 1 factory'}
  order_of_loss: [infantry]
territory_value: 2
