/* Pushes probability forward over pairs of states. It knows no rule: tables.py describes its input,
 * and kernel_numpy.py does the same sums where there is no compiler. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdlib.h>
#include <string.h>

enum { VIEWS = 4, POOLS = 3, REACHES = 3, FACES = 6 };
enum { LOOK_BACK = 24 }; /* earlier pools searched for one to build on */
#define TINY 1e-200      /* a floor, so that the unlikely never rounds to the impossible */

typedef struct { int view, profile, next[REACHES], fire[VIEWS][2][POOLS]; } Row;
typedef struct { int reach, sure, dice[FACES]; } Pool;
/* exactly[k], fewer[k] and more[k]: the chances of k hits on the dice, of fewer and of more */
typedef struct { int top; double *exactly, *fewer, *more; } Hits;
typedef struct { int size, *state; double *chance; } Spread;

typedef struct {
    Py_buffer row_bytes, pool_bytes;
    const Row *rows;
    const Pool *pools;
    int states, pool_count, most_hits;
    Hits *hits;
    Spread spread, spare;
    int *slot; /* one more than a state's place in the spread being built, or 0 */
} Side;

static int dice_in(const Pool *pool) {
    int dice = 0;
    for (int face = 0; face < FACES; face++) dice += pool->dice[face];
    return dice;
}

/* The recent pool that holds the most of this one's dice and no others, or -1. */
static int best_base(const Side *side, int index) {
    int best = -1, best_dice = 0;
    for (int i = index - 1; i >= 0 && i >= index - LOOK_BACK; i--) {
        int inside = 1, dice = dice_in(&side->pools[i]);
        for (int face = 0; face < FACES; face++) inside &= side->pools[i].dice[face] <= side->pools[index].dice[face];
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
    for (int face = 0; face < FACES && cap; face++) {
        double hit = (face + 1.0) / FACES, miss = (FACES - face - 1.0) / FACES;
        for (int die = base < 0 ? 0 : side->pools[base].dice[face]; die < pool->dice[face]; die++) {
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

static int prepare(Side *side, int cap) {
    size_t states = (size_t)side->states;
    side->hits = calloc((size_t)side->pool_count + 1, sizeof(Hits));
    side->slot = calloc(states, sizeof(int));
    side->spread.state = malloc(states * sizeof(int));
    side->spare.state = malloc(states * sizeof(int));
    side->spread.chance = malloc(states * sizeof(double));
    side->spare.chance = malloc(states * sizeof(double));
    if (!side->hits || !side->slot || !side->spread.state || !side->spare.state || !side->spread.chance ||
        !side->spare.chance)
        return 0;
    for (int i = 0; i < side->pool_count; i++)
        if (!count_hits(side, i, cap)) return 0;
    return 1;
}

static void release(Side *side) {
    for (int i = 0; side->hits && i < side->pool_count; i++) free(side->hits[i].exactly);
    free(side->hits), free(side->slot);
    free(side->spread.state), free(side->spread.chance), free(side->spare.state), free(side->spare.chance);
    PyBuffer_Release(&side->row_bytes), PyBuffer_Release(&side->pool_bytes);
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

/* Fills victim->spread with where the pools can leave it. Returns the chance that was dropped. */
static double fire(const Side *shooter, const int *pools, Side *victim, int state, double least) {
    double dropped = 0;
    const Row *rows = victim->rows;
    victim->spread.size = 1, victim->spread.state[0] = state, victim->spread.chance[0] = 1;
    for (int i = 0; i < POOLS && pools[i] >= 0; i++) {
        const Pool *pool = &shooter->pools[pools[i]];
        const Hits *hits = &shooter->hits[pools[i]];
        Spread before = victim->spread, after = victim->spare;
        int low, high, reach = pool->reach;
        trim(hits, least, &low, &high);
        dropped += hits->fewer[low] + hits->more[high];
        after.size = 0;
        for (int j = 0; j < before.size; j++) {
            int at = before.state[j];
            for (int k = pool->sure + low; k > 0; k--) at = rows[at].next[reach];
            for (int k = low; k <= high; k++) {
                int next = rows[at].next[reach];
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

#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
__attribute__((target_clones("avx2", "default")))
#endif
static void add_product(double *grid, size_t width, const Spread *rows, const Spread *columns, double mass) {
    const int size = columns->size, *column = columns->state;
    const double *__restrict chance = columns->chance;
    int in_a_run = 1;
    for (int j = 1; j < size; j++) in_a_run &= column[j] == column[0] + j;
    int i = 0;
    for (; in_a_run && i + 4 <= rows->size; i += 4) { /* runs are short, so four lines share one loop */
        double *first = grid + column[0];
        double *__restrict a = first + rows->state[i] * width, *__restrict b = first + rows->state[i + 1] * width;
        double *__restrict c = first + rows->state[i + 2] * width, *__restrict d = first + rows->state[i + 3] * width;
        const double *weights = rows->chance + i;
        const double to_a = mass * weights[0], to_b = mass * weights[1], to_c = mass * weights[2], to_d = mass * weights[3];
#pragma GCC ivdep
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

/* One stage of fire from one pair of states, for every result but "no change". Returns the mass dropped. */
static double exchange(Side *one, Side *two, int a, int d, int stage, double mass, double epsilon, double *grid) {
    const int *at_two = one->rows[a].fire[two->rows[d].view][stage], *at_one = two->rows[d].fire[one->rows[a].view][stage];
    if (at_one[0] < 0 && at_two[0] < 0) return 0;
    if (mass < epsilon) return mass;
    double dropped = fire(two, at_one, one, a, epsilon / mass) + fire(one, at_two, two, d, epsilon / mass);
    size_t width = (size_t)two->states;
    double kept = grid[a * width + d];
    add_product(grid, width, &one->spread, &two->spread, mass);
    grid[a * width + d] = kept;
    return mass * dropped;
}

static double no_change(const Side *one, const Side *two, int a, int d, int stage) {
    const Row *first = &one->rows[a], *second = &two->rows[d];
    return unharmed(one, first->fire[second->view][stage], second, d) *
           unharmed(two, second->fire[first->view][stage], first, a);
}

static int read_side(Side *side) {
    side->rows = side->row_bytes.buf, side->states = (int)(side->row_bytes.len / sizeof(Row));
    side->pools = side->pool_bytes.buf, side->pool_count = (int)(side->pool_bytes.len / sizeof(Pool));
    return side->states > 0;
}

static PyObject *push(PyObject *module, PyObject *args) {
    Side one = {0}, two = {0};
    const char *quiet;
    Py_ssize_t quiet_size;
    int profiles;
    double epsilon, dropped = 0, *start = NULL;
    PyObject *seeds, *progress, *exits = NULL, *result = NULL;
    (void)module;
    if (!PyArg_ParseTuple(args, "(y*y*i)(y*y*i)y#iO!dO", &one.row_bytes, &one.pool_bytes, &one.most_hits, &two.row_bytes,
                          &two.pool_bytes, &two.most_hits, &quiet, &quiet_size, &profiles, &PyList_Type, &seeds, &epsilon,
                          &progress))
        return NULL;
    if (!read_side(&one) || !read_side(&two)) {
        PyErr_SetString(PyExc_ValueError, "a side has no states");
        goto done;
    }
    size_t width = (size_t)two.states, pairs = (size_t)one.states * width;
    start = calloc(3 * pairs, sizeof(double));
    if (!start || !prepare(&one, two.most_hits) || !prepare(&two, one.most_hits)) {
        PyErr_NoMemory();
        goto done;
    }
    double *middle = start + pairs, *end = middle + pairs;
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(seeds); i++) {
        int a, d;
        double mass;
        if (!PyArg_ParseTuple(PyList_GET_ITEM(seeds, i), "iid", &a, &d, &mass)) goto done;
        start[a * width + d] += mass;
    }
    if (!(exits = PyList_New(0))) goto done;
    for (int a = 0; a < one.states; a++) {
        for (int d = 0; d < two.states; d++) {
            size_t pair = a * width + d;
            if (start[pair] == 0 && middle[pair] == 0 && end[pair] == 0) continue;
            int goes_on = quiet[one.rows[a].profile * profiles + two.rows[d].profile];
            double early = no_change(&one, &two, a, d, 0), late = no_change(&one, &two, a, d, 1), begun = start[pair];
            if (goes_on) begun = (begun + end[pair] + late * middle[pair]) / (1 - early * late);
            double halfway = middle[pair] + early * begun, leaving = goes_on ? 0 : end[pair] + late * halfway;
            dropped += exchange(&one, &two, a, d, 0, begun, epsilon, middle);
            dropped += exchange(&one, &two, a, d, 1, halfway, epsilon, end);
            if (leaving > 0) {
                PyObject *entry = Py_BuildValue("iid", a, d, leaving);
                int failed = !entry || PyList_Append(exits, entry) < 0;
                Py_XDECREF(entry);
                if (failed) goto done;
            }
        }
        if (PyErr_CheckSignals() < 0) goto done;
        if (a % 16 == 15) {
            PyObject *heard = PyObject_CallFunction(progress, "d", (a + 1.0) / one.states);
            if (!heard) goto done;
            Py_DECREF(heard);
        }
    }
    result = Py_BuildValue("Od", exits, dropped);
done:
    Py_XDECREF(exits);
    free(start), release(&one), release(&two);
    return result;
}

static PyMethodDef methods[] = {{"push", push, METH_VARARGS, "See kernel_numpy.push."}, {NULL, NULL, 0, NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_kernel", NULL, 0, methods, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit__kernel(void) { return PyModuleDef_Init(&definition); }
