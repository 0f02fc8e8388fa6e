format: 1
score: {japan: 7, allies: 3}
last_attack:
  attack: battleship
  units: 2
  target: 4
  moves: 0
  house_rules: {hit: section}
  answers: ['2,1,1', attack]
  dice: [2]
  typed: [1]
scorer: allies
counted: 2
