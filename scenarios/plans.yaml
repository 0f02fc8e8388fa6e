# The expected values come from fighting every force, or every order of loss.
- name: What takes Karelia?
  kind: plan_attack
  from: 6 inf, 3 arm, 2 ftr
  against: 2 inf, 1 bmr
  expect: {force: {infantry: 2, tank: 1}, cost: 11}
- name: What holds Moscow?
  kind: plan_defence
  against: 6 inf, 3 arm, 2 ftr
  have: 4 inf
  expect: {force: {infantry: 7}, cost: 21}
- name: Two fronts
  kind: plan_split
  from: 9 inf, 3 arm, 1 ftr
  against: [3 inf, "2 inf, 1 arm"]
  reach: [all, "5 inf, 1 ftr"]
  expect: {cost: 45}
- name: Hit and run
  kind: plan_strafe
  from: 4 inf, 4 arm
  against: 6 inf
  expect: {trade: 6, cost: 32}
- name: What to lose first
  kind: plan_losses
  attacker: 1 inf, 2 ftr, 1 bmr
  defender: 2 inf
  expect: {result: {captured: true, attacker: {ipc_lost: 8}}}
