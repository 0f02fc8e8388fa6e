/* A side's table, the hits of its pools, and one round of fire from one pair of states. */

enum { VIEWS = 4, POOLS = 3, REACHES = 3, FACES = 6, SORTS = 2 * FACES }; /* one die, or the better of two */
enum { LOOK_BACK = 24 }; /* earlier pools searched for one to build on */
#define TINY 1e-200      /* a floor, so that the unlikely never rounds to the impossible */

typedef struct { int view, profile, next[REACHES], fire[VIEWS][2][POOLS]; } Row;
typedef struct { int reach, aimed, sure, dice[SORTS]; } Pool;
/* exactly[k], fewer[k] and more[k]: the chances of k hits on the dice, of fewer and of more */
typedef struct { int top; double *exactly, *fewer, *more; } Hits;
typedef struct { int size, *state; double *chance; } Spread;

typedef struct {
    Py_buffer column_bytes, plan_bytes, pool_bytes;
    Row *rows;
    const Pool *pools;
    int states, pool_count, most_hits;
    Hits *hits;
    Spread spread, spare, struck;
    int (*room)[REACHES]; /* the hits of each reach that a state can take */
    int *run;  /* how many hits of the first reach lead from a state to the very next one, time after time */
    int *slot; /* one more than a state's place in the spread being built, or 0 */
} Side;

static int dice_in(const Pool *pool) {
    int dice = 0;
    for (int sort = 0; sort < SORTS; sort++) dice += pool->dice[sort];
    return dice;
}

/* The recent pool that holds the most of this one's dice and no others, or -1. */
static int best_base(const Side *side, int index) {
    int best = -1, best_dice = 0, enough = dice_in(&side->pools[index]) - 1;
    for (int i = index - 1; i >= 0 && i >= index - LOOK_BACK && best_dice < enough; i--) {
        int inside = 1, dice = dice_in(&side->pools[i]);
        for (int sort = 0; sort < SORTS; sort++) inside &= side->pools[i].dice[sort] <= side->pools[index].dice[sort];
        if (inside && dice > best_dice) best = i, best_dice = dice;
    }
    return best;
}

/* Hits beyond `cap` count as `cap`. */
static int count_hits(Side *side, int index, int cap) {
    const Pool *pool = &side->pools[index];
    Hits *hits = &side->hits[index];
    int dice = dice_in(pool), base = best_base(side, index), top = 0;
    hits->top = dice < cap ? dice : cap;
    double *exactly = hits->exactly = calloc(3 * (size_t)(hits->top + 1), sizeof(double));
    if (!exactly) return 0;
    hits->fewer = exactly + hits->top + 1;
    hits->more = hits->fewer + hits->top + 1;
    exactly[0] = 1;
    if (base >= 0) {
        top = side->hits[base].top;
        memcpy(exactly, side->hits[base].exactly, (size_t)(top + 1) * sizeof(double));
    }
    for (int sort = 0; sort < SORTS && cap; sort++) {
        const int fails = FACES - 1 - sort % FACES, ways = sort < FACES ? FACES : FACES * FACES;
        const int misses = sort < FACES ? fails : fails * fails;
        const double hit = (double)(ways - misses) / ways, miss = (double)misses / ways;
        for (int die = base < 0 ? 0 : side->pools[base].dice[sort]; die < pool->dice[sort]; die++) {
            top += top < cap;
            exactly[top] += exactly[top - 1] * hit;
            if (exactly[top] > 0 && exactly[top] < TINY) exactly[top] = TINY;
            for (int k = top - 1; k >= 0; k--) {
                double chance = exactly[k] * miss + (k ? exactly[k - 1] * hit : 0);
                exactly[k] = chance > 0 && chance < TINY ? TINY : chance;
            }
        }
    }
    for (int k = 1; k <= top; k++) hits->fewer[k] = hits->fewer[k - 1] + exactly[k - 1];
    for (int k = top - 1; k >= 0; k--) hits->more[k] = hits->more[k + 1] + exactly[k + 1];
    return 1;
}

static int allocate(Spread *spread, size_t states) {
    spread->state = malloc(states * sizeof(int)), spread->chance = malloc(states * sizeof(double));
    return spread->state && spread->chance;
}

static int make_room(Side *side, size_t states) {
    side->slot = calloc(states, sizeof(int));
    side->room = calloc(states, sizeof *side->room);
    side->run = calloc(states, sizeof(int));
    return side->slot && side->run && side->room && allocate(&side->spread, states) && allocate(&side->spare, states) &&
           allocate(&side->struck, states);
}

static void measure(Side *side) {
    for (int state = side->states - 1; state >= 0; state--)
        for (int reach = 0; reach < REACHES; reach++) {
            int next = side->rows[state].next[reach];
            side->room[state][reach] = next > state ? 1 + side->room[next][reach] : 0;
            if (!reach) side->run[state] = next == state + 1 ? 1 + side->run[next] : 0;
        }
}

static int prepare(Side *side, int cap) {
    side->hits = calloc((size_t)side->pool_count + 1, sizeof(Hits));
    if (!side->hits || !make_room(side, (size_t)side->states)) return 0;
    measure(side);
    for (int i = 0; i < side->pool_count; i++)
        if (!count_hits(side, i, cap)) return 0;
    return 1;
}

static void release(Side *side) {
    for (int i = 0; side->hits && i < side->pool_count; i++) free(side->hits[i].exactly);
    free(side->hits), free(side->slot), free(side->run), free(side->room), free(side->struck.state), free(side->struck.chance);
    free(side->spread.state), free(side->spread.chance), free(side->spare.state), free(side->spare.chance);
    free(side->rows);
    PyBuffer_Release(&side->column_bytes), PyBuffer_Release(&side->plan_bytes), PyBuffer_Release(&side->pool_bytes);
}

/* The chance that these pools leave the victim as it is. */
static double unharmed(const Side *shooter, const int *pools, const Row *victim, int state) {
    double chance = 1;
    for (int i = 0; i < POOLS && pools[i] >= 0; i++) {
        const Pool *pool = &shooter->pools[pools[i]];
        if (victim->next[pool->reach] != state) chance *= pool->sure ? 0 : shooter->hits[pools[i]].exactly[0];
    }
    return chance;
}

/* The hit counts to keep: each tail that is dropped has a chance below `least`. */
static void trim(const Hits *hits, double least, int *low, int *high) {
    int from = 0, to = hits->top;
    *low = from, *high = to;
    if (hits->exactly[from] >= least && hits->exactly[to] >= least) return;
    while (from < to) {
        int middle = (from + to + 1) / 2;
        if (hits->fewer[middle] < least) from = middle; else to = middle - 1;
    }
    *low = from;
    for (to = hits->top; from < to;) {
        int middle = (from + to) / 2;
        if (hits->more[middle] < least) to = middle; else from = middle + 1;
    }
    *high = to;
}

/* Where one more hit leaves a state. If it has no target there but had one as the stage began, it is passed on. */
static int after_hit(const Row *rows, int at, int reach, int had_a_target, int first_reach) {
    int next = rows[at].next[reach];
    return next == at && had_a_target ? rows[at].next[first_reach] : next;
}

/* Fills victim->spread with where the pools can leave it. Returns the chance that was dropped. */
static double fire(const Side *shooter, const int *pools, Side *victim, int state, double least) {
    double dropped = 0;
    const Row *rows = victim->rows;
    victim->spread.size = 1, victim->spread.state[0] = state, victim->spread.chance[0] = 1;
    for (int i = 0; i < POOLS && pools[i] >= 0; i++) {
        const Pool *pool = &shooter->pools[pools[i]];
        const Hits *hits = &shooter->hits[pools[i]];
        Spread before = victim->spread, after = victim->spare;
        int low, high, reach = pool->reach, first = shooter->pools[pools[0]].reach;
        int room = victim->room[state][reach] - pool->sure;
        trim(hits, least, &low, &high);
        dropped += hits->fewer[low] + hits->more[high];
        after.size = 0;
        if (i == 0 && reach == 0 && low <= room && victim->run[state] == room + pool->sure) { /* a straight line */
            int last = high < room ? high : room;
            after.size = last - low + 1, before.size = 0;
            memcpy(after.chance, hits->exactly + low, (size_t)after.size * sizeof(double));
            for (int k = 0; k < after.size; k++) after.state[k] = state + pool->sure + low + k;
            after.chance[after.size - 1] += hits->more[last] - hits->more[high];
        }
        for (int j = 0; j < before.size; j++) {
            int at = before.state[j];
            for (int k = -pool->sure; k < low; k++) at = after_hit(rows, at, reach, k < room, first);
            for (int k = low; k <= high; k++) {
                int next = after_hit(rows, at, reach, k < room, first);
                double chance = hits->exactly[k];
                if (next == at) chance += hits->more[k] - hits->more[high], k = high;
                chance *= before.chance[j];
                if (before.size > 1 && victim->slot[at]) {
                    after.chance[victim->slot[at] - 1] += chance;
                } else {
                    after.state[after.size] = at, after.chance[after.size++] = chance;
                    if (before.size > 1) victim->slot[at] = after.size;
                }
                at = next;
            }
        }
        for (int j = 0; before.size > 1 && j < after.size; j++) victim->slot[after.state[j]] = 0;
        victim->spread = after, victim->spare = before;
    }
    return dropped;
}

#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__clang__)
#define WIDE __attribute__((target_clones("arch=x86-64-v3", "default")))
#elif defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define WIDE __attribute__((target_clones("avx2", "default")))
#else
#define WIDE
#endif

WIDE static void add_product(double *grid, size_t width, const Spread *rows, const Spread *columns, double mass) {
    const int size = columns->size, *column = columns->state;
    const double *__restrict chance = columns->chance;
    int in_a_run = 1;
    for (int j = 1; j < size; j++) in_a_run &= column[j] == column[0] + j;
    int i = 0;
    for (; i + 4 <= rows->size; i += 4) { /* spreads are short, so four lines share one loop */
        double *first = grid + (in_a_run ? column[0] : 0);
        double *__restrict a = first + rows->state[i] * width, *__restrict b = first + rows->state[i + 1] * width;
        double *__restrict c = first + rows->state[i + 2] * width, *__restrict d = first + rows->state[i + 3] * width;
        const double *weights = rows->chance + i;
        const double to_a = mass * weights[0], to_b = mass * weights[1], to_c = mass * weights[2], to_d = mass * weights[3];
        if (!in_a_run) {
            for (int j = 0; j < size; j++) {
                const int at = column[j];
                a[at] += to_a * chance[j], b[at] += to_b * chance[j], c[at] += to_c * chance[j], d[at] += to_d * chance[j];
            }
            continue;
        }
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC ivdep
#endif
        for (int j = 0; j < size; j++)
            a[j] += to_a * chance[j], b[j] += to_b * chance[j], c[j] += to_c * chance[j], d[j] += to_d * chance[j];
    }
    for (; i < rows->size; i++) {
        double *__restrict line = grid + (size_t)rows->state[i] * width + (in_a_run ? column[0] : 0);
        const double weight = mass * rows->chance[i];
        if (in_a_run)
            for (int j = 0; j < size; j++) line[j] += weight * chance[j];
        else
            for (int j = 0; j < size; j++) line[column[j]] += weight * chance[j];
    }
}

/* The pools that one stage of a round brings down on each side. */
typedef struct { const int *at_one, *at_two; } Stage;

static Stage stage_of(const Side *one, const Side *two, int a, int d, int stage) {
    Stage pools = {two->rows[d].fire[one->rows[a].view][stage], one->rows[a].fire[two->rows[d].view][stage]};
    return pools;
}

/* One stage of fire from one pair of states, for every result but "no change". Returns the mass dropped. */
static double exchange(Side *one, Side *two, int a, int d, Stage pools, double mass, double epsilon, double *grid) {
    if (pools.at_one[0] < 0 && pools.at_two[0] < 0) return 0;
    if (mass < epsilon) return mass;
    double dropped = fire(two, pools.at_one, one, a, epsilon / mass) + fire(one, pools.at_two, two, d, epsilon / mass);
    size_t width = (size_t)two->states;
    double kept = grid[a * width + d];
    add_product(grid, width, &one->spread, &two->spread, mass);
    grid[a * width + d] = kept;
    return mass * dropped;
}

static double no_change(const Side *one, const Side *two, int a, int d, Stage pools) {
    return unharmed(one, pools.at_two, &two->rows[d], d) * unharmed(two, pools.at_one, &one->rows[a], a);
}

static int is_aimed(const Side *shooter, const int *pools) { return pools[0] >= 0 && shooter->pools[pools[0]].aimed; }

/* The late pools of a side that was struck early: `now`, but with the aimed pool that it had `before`. */
static const int *with_aimed(const Side *shooter, const int *before, const int *now, int *joined) {
    if (!is_aimed(shooter, before) || before[0] == now[0]) return now;
    joined[0] = before[0];
    memcpy(joined + 1, now + is_aimed(shooter, now), (POOLS - 1) * sizeof(int));
    return joined;
}

static void keep_struck(Side *side) {
    Spread kept = side->spread;
    side->spread = side->struck, side->struck = kept;
}

/* The early stage, where a late pool is aimed. A result that changes such a pool goes on to `end` by itself. */
static double strike(Side *one, Side *two, int a, int d, double mass, double epsilon, double *middle, double *end) {
    Stage early = stage_of(one, two, a, d, 0), before = stage_of(one, two, a, d, 1);
    if (early.at_one[0] < 0 && early.at_two[0] < 0) return 0;
    if (mass < epsilon) return mass;
    double dropped = mass * (fire(two, early.at_one, one, a, epsilon / mass) + fire(one, early.at_two, two, d, epsilon / mass));
    keep_struck(one), keep_struck(two);
    for (int i = 0; i < one->struck.size; i++)
        for (int j = 0; j < two->struck.size; j++) {
            int a2 = one->struck.state[i], d2 = two->struck.state[j], joined[2][POOLS];
            size_t pair = (size_t)a2 * (size_t)two->states + (size_t)d2;
            double part = mass * one->struck.chance[i] * two->struck.chance[j];
            Stage now = stage_of(one, two, a2, d2, 1), late;
            late.at_one = with_aimed(two, before.at_one, now.at_one, joined[0]);
            late.at_two = with_aimed(one, before.at_two, now.at_two, joined[1]);
            if (late.at_one != now.at_one || late.at_two != now.at_two) {
                end[pair] += part * no_change(one, two, a2, d2, late);
                dropped += exchange(one, two, a2, d2, late, part, epsilon, end);
            } else if (a2 != a || d2 != d) {
                middle[pair] += part;
            }
        }
    return dropped;
}

/* From columns and plans to a row for each state, with the pools that it really has. */
static int read_side(Side *side) {
    const int *columns = side->column_bytes.buf, *plans = side->plan_bytes.buf;
    const size_t states = (size_t)side->states;
    side->pools = side->pool_bytes.buf, side->pool_count = (int)(side->pool_bytes.len / sizeof(Pool));
    if (!(side->rows = malloc(states * sizeof(Row)))) return 0;
    for (size_t state = 0; state < states; state++) {
        Row *row = &side->rows[state];
        row->view = columns[state], row->profile = columns[states + state];
        for (int reach = 0; reach < REACHES; reach++) row->next[reach] = columns[(2 + reach) * states + state];
        for (int stage = 0; stage < 2 * VIEWS; stage++) {
            const int *groups = plans + (row->view * 2 * VIEWS + stage) * POOLS;
            int *pools = row->fire[stage / 2][stage % 2], found = 0;
            for (int i = 0; i < POOLS && groups[i] >= 0; i++)
                found += (pools[found] = columns[(2 + REACHES + groups[i]) * states + state]) >= 0;
            while (found < POOLS) pools[found++] = -1;
        }
    }
    return 1;
}

#define SIDE "(iy*y*y*i)"
#define PARTS_OF(side) &(side).states, &(side).column_bytes, &(side).plan_bytes, &(side).pool_bytes, &(side).most_hits

/* Returns 0 with an exception set if the work must stop. */
static int report(PyObject *progress, int done, int of) {
    if (PyErr_CheckSignals() < 0) return 0;
    PyObject *heard = PyObject_CallFunction(progress, "d", (double)done / of);
    Py_XDECREF(heard);
    return heard != NULL;
}

/* The chance on each pair as a round starts, after its early stage and at its end, and the tallies of a forward pass. */
typedef struct { double *start, *middle, *end, epsilon, dropped, rounds; } Flow;

/* Fights from one pair, again and again if the battle `goes_on` there. Returns the chance that ends a round on it otherwise. */
static double fight_from(Side *one, Side *two, int a, int d, int goes_on, Flow *f) {
    const size_t pair = (size_t)a * (size_t)two->states + (size_t)d;
    Stage first = stage_of(one, two, a, d, 0), second = stage_of(one, two, a, d, 1);
    double early = no_change(one, two, a, d, first), late = no_change(one, two, a, d, second), begun = f->start[pair];
    if (goes_on) begun = (begun + f->end[pair] + late * f->middle[pair]) / (1 - early * late);
    f->rounds += begun;
    double halfway = f->middle[pair] + early * begun, leaving = goes_on ? 0 : f->end[pair] + late * halfway;
    if (is_aimed(two, second.at_one) || is_aimed(one, second.at_two))
        f->dropped += strike(one, two, a, d, begun, f->epsilon, f->middle, f->end);
    else
        f->dropped += exchange(one, two, a, d, first, begun, f->epsilon, f->middle);
    f->dropped += exchange(one, two, a, d, second, halfway, f->epsilon, f->end);
    return leaving;
}
