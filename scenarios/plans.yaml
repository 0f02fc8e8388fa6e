- name: What takes Karelia?
  kind: plan_attack
  from: 6 inf, 3 arm, 2 ftr
  against: 2 inf, 1 bmr
- name: What holds Moscow?
  kind: plan_defence
  against: 6 inf, 3 arm, 2 ftr
  have: 4 inf
- name: Two fronts
  kind: plan_split
  from: 9 inf, 3 arm, 1 ftr
  against: [3 inf, "2 inf, 1 arm"]
  reach: [all, "5 inf, 1 ftr"]
- name: Hit and run
  kind: plan_strafe
  from: 4 inf, 4 arm
  against: 6 inf
- name: What to lose first
  kind: plan_losses
  attacker: 1 inf, 2 ftr, 1 bmr
  defender: 2 inf
