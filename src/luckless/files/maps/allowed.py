"""The allow-lists: TripleA's options that are followed, and those that cannot bear on a battle.

Anything else that a map sets is refused by name. The meanings are from TripleA's source.
"""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The readers of units look at each of these, and refuse any value that the engine cannot follow.
_FOLLOWED = """
    isAir isSea attack defense attackRolls defenseRolls chooseBestRoll hitPoints isTwoHit isSub isDestroyer isMarine
    canBombard bombard artillery artillerySupportable unitSupportCount isInfrastructure isFactory tuv consumesUnits
    transportCapacity transportCost isCombatTransport carrierCapacity carrierCost whenCombatDamaged
    isAA isAAforCombatOnly isAAforBombingThisUnitOnly isAAforFlyOverOnly attackAA attackAAmaxDieSides maxAAattacks
    maxRoundsAA typeAA targetsAA mayOverStackAA offensiveAttackAA willNotFireIfPresent
    isStrategicBomber bombingBonus bombingMaxDieSides bombingTargets canBeDamaged maxDamage maxOperationalDamage
    canIntercept canEscort canAirBattle airAttack airDefense canScramble isAirBase maxScrambleCount
    receivesAbilityWhenWith
"""
_MOVEMENT = """
    movement canBlitz isKamikaze canInvadeOnlyFrom fuelCost fuelFlatCost canNotMoveDuringCombatMove isAAmovement
    movementLimit attackingLimit requiresUnitsToMove givesMovement canMoveThroughEnemies canBeMovedThroughByEnemies
    isAirTransport isAirTransportable isParatroop isLandTransport isLandTransportable isInfantry isMechanized
    maxScrambleDistance maxInterceptCount requiresAirbaseToIntercept
"""
_ECONOMY = """
    canProduceUnits canProduceXUnits createsUnitsList createsResourcesList isConstruction constructionType special
    constructionsPerTerrPerTypePerTurn maxConstructionsPerTypePerTerr canOnlyBePlacedInTerritoryValuedAtX requiresUnits
    unitPlacementRestrictions unitPlacementOnlyAllowedIn maxBuiltPerPlayer placementLimit blockade isRocket
"""
_AFTER_A_BATTLE = """
    repairsUnits destroyedWhenCapturedBy destroyedWhenCapturedFrom whenCapturedChangesInto whenCapturedSustainsDamage
    canBeCapturedOnEnteringBy canBeGivenByTerritoryTo whenHitPointsRepairedChangesInto canDieFromReachingMaxDamage
"""
_ONLY_BESIDE_A_REFUSED_OPTION = "offensiveAttackAAmaxDieSides damageableAA"
UNIT_OPTIONS = _words(f"{_FOLLOWED} {_MOVEMENT} {_ECONOMY} {_AFTER_A_BATTLE} {_ONLY_BESIDE_A_REFUSED_OPTION}")

SUPPORT_OPTIONS = _words("unitType faction side dice bonus number bonusType players impArtTech")
TERRITORY_EFFECT_OPTIONS = _words("noBlitz unitsNotAllowed movementCostModifier")
TERRITORY_OPTIONS = _words("""
    production productionOnly unitProduction capital isImpassable originalOwner territoryEffect victoryCity resources
    originalFactory blockadeZone convoyRoute convoyAttached kamikazeZone airBase navalBase changeUnitOwners
    captureUnitOnEnteringBy whenCapturedByGoesTo
""")
TECHNOLOGY_OPTIONS = _words("""
    attackBonus defenseBonus attackRollsBonus defenseRollsBonus radarBonus airAttackBonus airDefenseBonus bombingBonus
    unitAbilitiesGained movementBonus productionBonus minimumTerritoryValueForProductionBonus repairDiscount
    warBondDiceSides warBondDiceNumber rocketDiceNumber rocketDistance rocketNumberPerTerritory airborneForces
    airborneCapacity airborneTypes airborneDistance airborneBases airborneTargettedByAA
""")
ATTACHMENTS = _words("""
    Unit UnitSupport Territory TerritoryEffect Tech TechAbility Player Rules Trigger Canal RelationshipType
    PoliticalAction UserAction
""")

_FOLLOWED_PROPERTIES = """
    WW2V2; WW2V3; WW2V3 Tech Model; Two hit battleship; Use Destroyers and Artillery; Use Shipyards; Multiply PUs;
    Defending Subs Sneak Attack; Air Attack Sub Restricted; Sub Retreat Before Battle; Ignore Sub In Movement;
    Ignore Transport In Movement; Submarines Prevent Unescorted Amphibious Assaults; Transport Casualties Restricted;
    Shore Bombard Per Ground Unit Restricted; Naval Bombard Casualties Return Fire; Partial Amphibious Retreat;
    Attacker Retreat Planes; Choose AA Casualties; Roll AA Individually; Random AA Casualties; AA Territory Restricted;
    Units Repair Hits End Turn; Units Repair Hits Start Turn; Two HitPoint Units Require Repair Facilities;
    Heavy Bomber Dice Rolls; LHTR Heavy Bombers; Super Sub Defence Bonus; Use Bombing Max Dice Sides And Bonus;
    Damage From Bombing Done To Units Instead Of Territories; Limit SBR Damage To Factory Production;
    Limit SBR Damage Per Turn; Territory Turn Limit; Raids May Be Preceeded By Air Battles; Air Battle Rounds;
    Battles May Be Preceeded By Air Battles; Land Battle Rounds; Sea Battle Rounds; Scramble Rules In Effect;
    Use Kamikaze Suicide Attacks; Use Triggers; National Objectives; Low Luck; Low Luck for AntiAircraft;
    Low Luck for Bombing and Territory Damage
"""
# These decide where units may go, and so who is in a battle. The player names the units.
_MOVEMENT_PROPERTIES = """
    Submersible Subs; Submarines Defending May Submerge Or Retreat; Subs Can End NonCombat Move With Enemies;
    Sub Control Sea Zone Restricted; Transport Control Sea Zone; Transport Restricted Unload; Always on AA;
    Force AA Attacks For Last Step Of Fly Over; Blitz Through Factories And AA Restricted; Kamikaze Airplanes;
    Neutrals Are Impassable; Neutrals Are Blitzable; Neutral Flyover Allowed; neutralCharge; Use Fuel Cost;
    Movement By Territory Restricted; Selectable Zero Movement Units; Units May Give Bonus Movement;
    Surviving Air Move To Land; Allied Air Independent; Retreating Units Remain In Place; Sea Battles May Be Ignored;
    Land Battles May Be Ignored; All Units Can Attack From Contested Territories; Units Can Load In Hostile Sea Zones;
    Naval Units May Not NonCombat Move Into Controlled Sea Zones; Control All Canals Between Territories To Pass;
    Enter Territories With Higher Movement Costs Then Remaining Moves; Paratroopers Can Move During Non Combat;
    Paratroopers Can Attack Deep Into Enemy Territory; Airborne Attacks Only In Existing Battles;
    Airborne Attacks Only In Enemy Territories; Scrambled Units Return To Base; Scramble To Sea Only;
    Scramble From Island Only; Scramble To Any Amphibious Assault; Can Scramble Into Air Battles;
    Air Battle Attackers Can Retreat; Air Battle Defenders Can Retreat;
    Kamikaze Suicide Attacks Only Where Battles Are; Kamikaze Suicide Attacks Done By Current Territory Owner
"""
_ECONOMY_PROPERTIES = """
    Tech Development; Selectable Tech Roll; Low Luck for Technology; Remove All Tech Tokens At End Of Turn;
    All Rockets Attack; Rockets Can Fly Over Impassables; Rocket Attacks Per Factory Infinite;
    Limit Rocket Damage Per Turn; Target Rockets Sequentially and After SBR; Convoy Blockades Roll Dice For Cost;
    maxFactoriesPerTerritory; Multiple AA Per Territory; Placement Restricted By Factory; Place in Any Territory;
    Unit Placement In Enemy Seas; Unit Placement Per Territory Restricted; Unit Placement Restrictions;
    Unplaced units live when not placed; Production Per X Territories Restricted; Unlimited Constructions;
    Production Per Valued Territory Restricted; More Constructions with Factory; More Constructions without Factory;
    LHTR Carrier production rules; Produce fighters on carriers; Produce new fighters on old carriers;
    Move existing fighters to new carriers; Land existing fighters on new carriers; Give Units By Territory;
    Contested Territories Produce No Income; Abandoned Territories May Be Taken Over Immediately;
    Units Can Be Destroyed Instead Of Captured; Capture Units On Entering Territory; Units Can Be Changed On Capture;
    On Entering Units Destroyed Instead Of Captured; Territories Are Assigned Randomly; Disabled Players Assets Deleted;
    Use Politics; Alliances Can Chain Together; Relationships Last Extra Rounds; Pacific Theater; Honorable Surrender;
    Projection of Power; SBR Victory Points; mapName; notes; Display Sea Names; Display Units as Counters
"""
# Suicide units are refused anyway. The rest stand in many maps, but TripleA no longer reads them.
_IDLE_PROPERTIES = """
    Suicide and Munition Casualties Restricted; Defending Suicide and Munition Units Do Not Fire; Hari-Kari Units;
    Allied Air Dependents; Previous Units Fight; Unescorted Transport Dies; Occupied Territories; WW2V1;
    Rocket Attack Per Factory Restricted; SBR Affects Unit Production; Naval Bombard Casualties Return Fire Restricted;
    Battle Rounds; MaxFactoriesPerTerritory; Two hit Battleship
"""
_LISTS = (_FOLLOWED_PROPERTIES, _MOVEMENT_PROPERTIES, _ECONOMY_PROPERTIES, _IDLE_PROPERTIES)
_PROPERTIES = frozenset(name.strip() for names in _LISTS for name in names.split(";"))
_OF_ONE_SIDE = re.compile(r"(?i)( bid| VCs| Victory| Income Percentage| PU Income Bonus)$|^AI ")


def is_an_allowed_property(name: str) -> bool:
    return name in _PROPERTIES or bool(_OF_ONE_SIDE.search(name))
