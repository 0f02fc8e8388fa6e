format: 2
score: {japan: 3, allies: 3}
last_attack:
  attack: battleship
  units: 2
  target: 4
  moves: 0
  house_rules: {hit: section}
  answers: ['2,1,1', attack, attack]
  dice: [1, 3]
  typed: [1, 2]
id: 1e4cadaa
scorer: japan
counted: 3
earlier:
- {id: 1d946a85, scorer: allies, counted: 3}
