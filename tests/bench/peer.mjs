// Times a built copy of aacalc2 for odds.py and late_games.py: one request a line in, one answer a line out.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const { armyRecommend, multiwaveExternal } = await import(pathToFileURL(`${process.argv[2]}/dist/index.js`));
const NAMES = {
  infantry: "inf", artillery: "art", tank: "arm", fighter: "fig", bomber: "bom", aa_gun: "aa", submarine: "sub",
  transport: "tra", destroyer: "des", cruiser: "cru", carrier: "acc", battleship: "bat",
};
const side = ({ units, order_of_loss, keep_land }) => ({
  units: Object.fromEntries(Object.entries(units).map(([name, count]) => [NAMES[name], count])),
  ool: order_of_loss.map((name) => NAMES[name]),
  takes: keep_land ? 1 : 0,
  aaLast: false,
});
const answer = console.log;
console.log = () => {};

for await (const line of createInterface({ input: process.stdin })) {
  const { scenario, at_sea, prune, chance } = JSON.parse(line);
  const wave = {
    attack: side(scenario.attacker), defense: side(scenario.defender), att_submerge: false, def_submerge: false,
    att_dest_last: false, def_dest_last: false, is_crash_fighters: false, retreat_threshold: 0,
    rounds: scenario.attacker.break_off_after ?? 100,
  };
  const input = {
    wave_info: [wave], debug: false, prune_threshold: prune, report_prune_threshold: prune, is_naval: at_sea,
    in_progress: false, num_runs: 1, verbose_level: 0, diceMode: scenario.luck === "low" ? "lowluck" : "standard",
  };
  const search = {
    targetPercentage: chance, numRecommendations: 1, attDefType: "attacker", pwinMode: "takes",
    solveType: "fuzzyBinarySearch", optimizeMode: "targetWinPercentage",
  };
  const start = performance.now();
  const result = chance ? armyRecommend({ ...input, ...search }) : multiwaveExternal(input);
  const seconds = (performance.now() - start) / 1000;
  if (chance) answer(JSON.stringify({ seconds, cost: result.recommendations[0].cost }));
  else answer(JSON.stringify({ seconds, ipc_lost: [result.attack.ipcLoss[0], result.defense.ipcLoss[0]] }));
}
