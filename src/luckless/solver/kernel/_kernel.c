/* Pushes probability forward over pairs of states, and pulls values back. It knows no rule: tables.py describes its input,
 * and kernel_numpy.py does the same sums where there is no compiler. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdlib.h>
#include <string.h>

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

typedef struct { int a, d; double chance; } Exit;
typedef struct { int first, last; } Span; /* empty if last < first */
enum { BLOCK = 8 };                       /* counts of hits that share one loop */
enum { FIGHTS_AT_A_TIME = 4096 };         /* between reports, while other threads may run */

typedef struct {
    Side one, two;
    Flow flow;
    const char *quiet, *stops;
    int profiles, fought, exit_count;
    Exit *exits;
    /* For push_line: by the hits that the attacker takes, the chance on each state of the defender, and where it lies. */
    double *taking;
    Span *spans;
    double *finishing; /* the chance that the attacker's volley brings each state of the defender to its last */
} Push;

static int fights_on(const Push *p, int a, int d) {
    const size_t pair = (size_t)a * (size_t)p->two.states + (size_t)d;
    return p->quiet[p->one.rows[a].profile * p->profiles + p->two.rows[d].profile] && !(p->stops && p->stops[pair]);
}

/* Counts a pair as fought, with the chance that stops on it. */
static void leave(Push *p, int a, int d, double chance) {
    const Exit stopped = {a, d, chance};
    if (chance > 0) p->exits[p->exit_count++] = stopped;
    p->fought++;
}

/* Moves on all the chance that is on one state of the attacker, pair by pair. */
static void push_row(Push *p, int a) {
    const size_t row = (size_t)a * (size_t)p->two.states;
    const double *start = p->flow.start + row, *middle = p->flow.middle + row, *end = p->flow.end + row;
    for (int d = 0, width = p->two.states; d < width; d++)
        if (start[d] != 0 || middle[d] != 0 || end[d] != 0)
            leave(p, a, d, fight_from(&p->one, &p->two, a, d, fights_on(p, a, d), &p->flow));
}

/* Whether the side fires at most one pool, late and with the first reach, and always looks the same to the enemy. */
static int has_one_pool(const Side *side) {
    for (int state = 0; state < side->states; state++) {
        const Row *row = &side->rows[state];
        const int *late = row->fire[0][1];
        if (row->view || row->fire[0][0][0] >= 0 || late[1] >= 0 || (late[0] >= 0 && side->pools[late[0]].reach)) return 0;
    }
    return 1;
}

/* The hits that one state of such a side deals: `sure`, and from `low` to `high` more. */
typedef struct { const Hits *hits; int sure, low, high; } Volley;

static Volley volley_of(const Side *side, int state, double least) {
    static double certain = 1, impossible = 0;
    static const Hits none = {0, &certain, &impossible, &impossible};
    const int pool = side->rows[state].fire[0][1][0];
    Volley volley = {pool < 0 ? &none : &side->hits[pool], pool < 0 ? 0 : side->pools[pool].sure, 0, 0};
    trim(volley.hits, least, &volley.low, &volley.high);
    return volley;
}

static int smaller(int one, int other) { return one < other ? one : other; }
static int larger(int one, int other) { return one > other ? one : other; }
static double left_out(Volley volley) { return volley.hits->fewer[volley.low] + volley.hits->more[volley.high]; }

/* The chance of so many hits or more. */
static double at_least(Volley volley, int hits) {
    const int from = larger(hits - volley.sure, volley.low);
    return from > volley.high ? 0 : volley.hits->exactly[from] + (volley.hits->more[from] - volley.hits->more[volley.high]);
}

/* Adds to a line, short of its `last` state, where a volley leaves the chances in a span. BLOCK zeros surround those. */
WIDE static void add_shifted(double *__restrict line, int last, const double *__restrict chances, Span span, Volley volley) {
    for (int hits = volley.low; hits <= volley.high; hits += BLOCK) {
        const int shift = volley.sure + hits, beyond = smaller(last - shift, span.last + BLOCK);
        double of[BLOCK];
        for (int i = 0; i < BLOCK; i++) of[i] = hits + i <= volley.high ? volley.hits->exactly[hits + i] : 0;
        for (Py_ssize_t d = span.first; d < beyond; d++) {
            const double *from = chances + d;
            line[d + shift] += of[0] * from[0] + of[1] * from[-1] + of[2] * from[-2] + of[3] * from[-3] +
                               (of[4] * from[-4] + of[5] * from[-5] + of[6] * from[-6] + of[7] * from[-7]);
        }
    }
}

/* Does the work of push_row where both sides have one pool, and each hit takes the defender to its next state, as in
 * most land battles. The attacker's volley then shifts every chance alike, so a whole line is moved at once. */
static void push_line(Push *p, int a) {
    Flow *f = &p->flow;
    Span *spans = p->spans;
    const size_t width = (size_t)p->two.states, stride = width + BLOCK;
    const int last = p->two.states - 1, room = p->one.room[a][0];
    double *start = f->start + a * width, *end = f->end + a * width, waiting = 0;
    int most_taken = 0;
    for (int d = 0; d <= last; d++) waiting += start[d] + end[d];
    if (waiting == 0) return;
    const Volley dealt = volley_of(&p->one, a, waiting > f->epsilon ? f->epsilon / waiting : 0);
    const double misses = dealt.sure ? 0 : dealt.hits->exactly[0];
    for (int d = 0; d <= last; d++) {
        if (start[d] == 0 && end[d] == 0) continue;
        Stage pools = stage_of(&p->one, &p->two, a, d, 1);
        const double unchanged = unharmed(&p->two, pools.at_one, &p->one.rows[a], a) * (d < last ? misses : 1);
        const int goes_on = fights_on(p, a, d);
        const double begun = goes_on ? (start[d] + end[d]) / (1 - unchanged) : start[d];
        leave(p, a, d, goes_on ? 0 : end[d] + unchanged * begun);
        f->rounds += begun;
        if (pools.at_one[0] < 0 && pools.at_two[0] < 0) continue;
        if (begun < f->epsilon) {
            f->dropped += begun;
            continue;
        }
        const Volley taken = volley_of(&p->two, d, f->epsilon / begun);
        const int fewest = smaller(room, taken.sure + taken.low), most = smaller(room, taken.sure + taken.high);
        f->dropped += begun * (left_out(dealt) + left_out(taken));
        p->finishing[d] = at_least(dealt, last - d), most_taken = larger(most_taken, most);
        double *taking = p->taking + BLOCK + d;
        for (Py_ssize_t hits = larger(1, fewest), beyond = smaller(most + 1, room); hits < beyond; hits++)
            taking[hits * stride] = begun * taken.hits->exactly[hits - taken.sure];
        if (room && most == room) taking[room * stride] = begun * at_least(taken, room);
        for (int hits = larger(1, fewest); hits <= most; hits++)
            spans[hits].first = smaller(spans[hits].first, d), spans[hits].last = d;
        if (fewest == 0 && d < last) { /* the later pairs of this line wait for these */
            const double staying = begun * (room ? taken.hits->exactly[0] : at_least(taken, 0));
            const Py_ssize_t beyond = smaller(dealt.high + 1, last - d - dealt.sure);
            for (Py_ssize_t hits = larger(dealt.low, !dealt.sure), to = d + dealt.sure; hits < beyond; hits++)
                end[to + hits] += staying * dealt.hits->exactly[hits];
            end[last] += staying * p->finishing[d];
        }
    }
    for (int hits = 1, after = a; hits <= most_taken; hits++) {
        after = p->one.rows[after].next[0];
        double *line = f->end + after * width, *chances = p->taking + BLOCK + hits * stride, finished = 0;
        const Span span = spans[hits], none = {last + 1, -1};
        if (span.last < span.first) continue;
        add_shifted(line, last, chances, span, dealt);
        for (int d = larger(span.first, last - dealt.sure - dealt.high); d <= span.last; d++)
            finished += chances[d] * p->finishing[d];
        line[last] += finished, spans[hits] = none;
        memset(chances + span.first, 0, (size_t)(span.last - span.first + 1) * sizeof(double));
    }
}

static int prepare_lines(Push *p) {
    const size_t width = (size_t)p->two.states, lines = (size_t)p->one.most_hits + 1;
    const Span none = {p->two.states, -1};
    p->taking = calloc(BLOCK + lines * (width + BLOCK), sizeof(double));
    p->finishing = calloc(width, sizeof(double)), p->spans = malloc(lines * sizeof(Span));
    for (size_t hits = 0; p->spans && hits < lines; hits++) p->spans[hits] = none;
    return p->taking && p->finishing && p->spans;
}

/* Moves the exits that were noted to a list. Returns 0 with an exception set if that fails. */
static int list_exits(Push *p, PyObject *list) {
    for (int i = 0; i < p->exit_count; i++) {
        PyObject *entry = Py_BuildValue("iid", p->exits[i].a, p->exits[i].d, p->exits[i].chance);
        int failed = !entry || PyList_Append(list, entry) < 0;
        Py_XDECREF(entry);
        if (failed) return 0;
    }
    p->exit_count = p->fought = 0;
    return 1;
}

static PyObject *push(PyObject *module, PyObject *args) {
    Push p = {0};
    Side *one = &p.one, *two = &p.two;
    Py_ssize_t quiet_size, stops_size;
    PyObject *seeds, *progress, *exits = NULL, *result = NULL;
    (void)module;
    if (!PyArg_ParseTuple(args, SIDE SIDE "y#iy#O!dO", PARTS_OF(*one), PARTS_OF(*two), &p.quiet, &quiet_size, &p.profiles,
                          &p.stops, &stops_size, &PyList_Type, &seeds, &p.flow.epsilon, &progress))
        return NULL;
    if (!stops_size) p.stops = NULL;
    size_t width = (size_t)two->states, pairs = (size_t)one->states * width;
    p.flow.start = calloc(3 * pairs, sizeof(double)), p.exits = malloc((FIGHTS_AT_A_TIME + width) * sizeof(Exit));
    int is_ready = p.flow.start && p.exits && read_side(one) && read_side(two);
    is_ready = is_ready && prepare(one, two->most_hits) && prepare(two, one->most_hits);
    const int in_lines = is_ready && two->run[0] == two->states - 1 && has_one_pool(one) && has_one_pool(two);
    if (!is_ready || (in_lines && !prepare_lines(&p))) {
        PyErr_NoMemory();
        goto done;
    }
    p.flow.middle = p.flow.start + pairs, p.flow.end = p.flow.middle + pairs;
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(seeds); i++) {
        int a, d;
        double mass;
        if (!PyArg_ParseTuple(PyList_GET_ITEM(seeds, i), "iid", &a, &d, &mass)) goto done;
        p.flow.start[a * width + d] += mass;
    }
    if (!(exits = PyList_New(0))) goto done;
    for (int a = 0; a < one->states;) {
        Py_BEGIN_ALLOW_THREADS
        do (in_lines ? push_line : push_row)(&p, a++);
        while (a < one->states && p.fought < FIGHTS_AT_A_TIME);
        Py_END_ALLOW_THREADS
        if (!list_exits(&p, exits) || !report(progress, a, one->states)) goto done;
    }
    result = Py_BuildValue("Odd", exits, p.flow.rounds, p.flow.dropped);
done:
    Py_XDECREF(exits);
    free(p.flow.start), free(p.exits), free(p.taking), free(p.finishing), free(p.spans), release(one), release(two);
    return result;
}

/* The mean of a grid's values over two spreads. `sums` has room for one line. */
WIDE static double mean_over(const double *grid, size_t width, const Spread *rows, const Spread *columns, double *__restrict sums) {
    const int size = columns->size, *column = columns->state;
    int in_a_run = 1, i = 0;
    double mean = 0;
    for (int j = 0; j < size; j++) in_a_run &= column[j] == column[0] + j, sums[j] = 0;
    for (; in_a_run && i + 4 <= rows->size; i += 4) {
        const double *first = grid + column[0], *w = rows->chance + i;
        const double *a = first + rows->state[i] * width, *b = first + rows->state[i + 1] * width;
        const double *c = first + rows->state[i + 2] * width, *d = first + rows->state[i + 3] * width;
        const double of_a = w[0], of_b = w[1], of_c = w[2], of_d = w[3];
        for (int j = 0; j < size; j++) sums[j] += of_a * a[j] + of_b * b[j] + of_c * c[j] + of_d * d[j];
    }
    for (; i < rows->size; i++) {
        const double *line = grid + (size_t)rows->state[i] * width, weight = rows->chance[i];
        for (int j = 0; j < size; j++) sums[j] += weight * line[column[j]];
    }
    for (int j = 0; j < size; j++) mean += sums[j] * columns->chance[j];
    return mean;
}

typedef struct { int kind, thins_one, thins_two; } Verdict;
enum { NO_CHOICE = -1, GOES_ON, ENDS, ENDS_WITH_THE_PRIZE };
enum { AS_GIVEN, IF_IT_PAYS, IF_BELOW };
#define LEAST 1e-14 /* the tails of a pool's hits that are left out */
#define TIE 1e-10
enum { PAIRS_AT_A_TIME = 200000 }; /* between reports, while other threads may run */

typedef struct {
    Side one, two;
    const int *thinned_one, *thinned_two;
    const double *gain_one, *prize, *gain_two, *later;
    double *start, *middle, *end, *sums;
    const Verdict *verdicts;
    int profiles, rule;
    double lowest;
    char *stops;
} Pull;

static int is_quiet(Verdict verdict) { return verdict.kind == GOES_ON && verdict.thins_one < 0 && verdict.thins_two < 0; }

/* Of a stage from one pair. That pair's own value is still 0 in the grid, so "no change" is left out. */
static double after_stage(Pull *p, int a, int d, Stage pools, const double *grid) {
    fire(&p->two, pools.at_one, &p->one, a, LEAST), fire(&p->one, pools.at_two, &p->two, d, LEAST);
    return mean_over(grid, (size_t)p->two.states, &p->one.spread, &p->two.spread, p->sums);
}

/* The same for the early stage where a late pool is aimed, as in `strike`. */
static double after_strike(Pull *p, int a, int d, Stage early, Stage before) {
    Side *one = &p->one, *two = &p->two;
    double value = 0;
    fire(two, early.at_one, one, a, LEAST), fire(one, early.at_two, two, d, LEAST);
    keep_struck(one), keep_struck(two);
    for (int i = 0; i < one->struck.size; i++)
        for (int j = 0; j < two->struck.size; j++) {
            int a2 = one->struck.state[i], d2 = two->struck.state[j], joined[2][POOLS];
            Stage now = stage_of(one, two, a2, d2, 1), late;
            late.at_one = with_aimed(two, before.at_one, now.at_one, joined[0]);
            late.at_two = with_aimed(one, before.at_two, now.at_two, joined[1]);
            int is_usual = late.at_one == now.at_one && late.at_two == now.at_two;
            double then = is_usual ? p->middle[(size_t)a2 * two->states + d2] : after_stage(p, a2, d2, late, p->end);
            value += one->struck.chance[i] * two->struck.chance[j] * then;
        }
    return value;
}

static double after_verdict(const Pull *p, Verdict verdict, int a, int d) {
    if (verdict.thins_one >= 0) a = p->thinned_one[(size_t)verdict.thins_one * p->one.states + a];
    if (verdict.thins_two >= 0) d = p->thinned_two[(size_t)verdict.thins_two * p->two.states + d];
    if (verdict.kind == GOES_ON) return p->later[(size_t)a * p->two.states + d];
    return p->gain_one[a] + p->gain_two[d] + (verdict.kind == ENDS_WITH_THE_PRIZE) * p->prize[a];
}

static void pull_row(Pull *p, int a) {
    const Side *one = &p->one, *two = &p->two;
    for (int d = two->states - 1; d >= 0; d--) {
        size_t pair = (size_t)a * (size_t)two->states + (size_t)d;
        const Verdict *verdict = p->verdicts + 2 * (one->rows[a].profile * p->profiles + two->rows[d].profile);
        Stage first = stage_of(one, two, a, d, 0), second = stage_of(one, two, a, d, 1);
        double early = no_change(one, two, a, d, first), late = no_change(one, two, a, d, second), struck = 0;
        if (first.at_one[0] >= 0 || first.at_two[0] >= 0) {
            int aimed = is_aimed(two, second.at_one) || is_aimed(one, second.at_two);
            struck = aimed ? after_strike(p, a, d, first, second) : after_stage(p, a, d, first, p->middle);
        }
        double hit = after_stage(p, a, d, second, p->end), changed = struck + early * hit;
        int repeats = p->later == p->start && is_quiet(*verdict);
        double end = repeats ? changed / (1 - early * late) : after_verdict(p, verdict[0], a, d);
        if (p->stops && verdict[1].kind != NO_CHOICE) {
            double leaving = after_verdict(p, verdict[1], a, d);
            if (p->rule != AS_GIVEN) p->stops[pair] = end < (p->rule == IF_BELOW ? p->lowest : leaving) - TIE;
            if (p->stops[pair]) end = leaving;
        }
        p->end[pair] = end, p->middle[pair] = hit + late * end, p->start[pair] = changed + early * late * end;
    }
}

static PyObject *pull(PyObject *module, PyObject *args) {
    Pull p = {0};
    Side *one = &p.one, *two = &p.two;
    Py_ssize_t size, later_size;
    Py_buffer stop_bytes;
    PyObject *progress, *result = NULL;
    (void)module;
    if (!PyArg_ParseTuple(args, SIDE SIDE "(y#y#y#)i(y#y#y#)y#w*idO", PARTS_OF(*one), PARTS_OF(*two), &p.verdicts, &size,
                          &p.thinned_one, &size, &p.thinned_two, &size, &p.profiles, &p.gain_one, &size, &p.prize, &size,
                          &p.gain_two, &size, &p.later, &later_size, &stop_bytes, &p.rule, &p.lowest, &progress))
        return NULL;
    p.stops = stop_bytes.len ? stop_bytes.buf : NULL;
    size_t width = (size_t)two->states, pairs = (size_t)one->states * width;
    p.start = calloc(3 * pairs + width, sizeof(double));
    if (!p.start || !read_side(one) || !read_side(two) || !prepare(one, two->most_hits) || !prepare(two, one->most_hits)) {
        PyErr_NoMemory();
        goto done;
    }
    p.middle = p.start + pairs, p.end = p.middle + pairs, p.sums = p.end + pairs;
    if (!later_size) p.later = p.start;
    for (int a = one->states, rows = 1 + PAIRS_AT_A_TIME / two->states; a > 0;) {
        Py_BEGIN_ALLOW_THREADS
        for (int row = 0; row < rows && a > 0; row++) pull_row(&p, --a);
        Py_END_ALLOW_THREADS
        if (!report(progress, one->states - a, one->states)) goto done;
    }
    result = PyBytes_FromStringAndSize((const char *)p.start, (Py_ssize_t)(pairs * sizeof(double)));
done:
    free(p.start), release(one), release(two), PyBuffer_Release(&stop_bytes);
    return result;
}

#include "sift.h"

static PyMethodDef methods[] = {
    {"push", push, METH_VARARGS, "See kernel_numpy.push."},
    {"pull", pull, METH_VARARGS, "See kernel_numpy.pull."},
    {"sift", sift, METH_VARARGS, "See sieve.py."},
    {NULL, NULL, 0, NULL},
};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_kernel", NULL, 0, methods, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit__kernel(void) { return PyModuleDef_Init(&definition); }
