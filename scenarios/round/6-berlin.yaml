name: Berlin
at: berlin
kind: raid
bombers: 3
fly_over: 1
# Each gun deals 3 DP, so one bomber is lost over the target. All three arrived, and count.
expect: {ipc_damage: 9, attacker: {lost: 1 bmr}}
