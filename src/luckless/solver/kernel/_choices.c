/* Solves a battle in which the sides pick their casualties, and follows that play. It knows no rule: best/sides.py describes
 * its input, and choices_numpy.py does the same sums where there is no compiler.
 *
 * A value is two figures. The attacker wants the first as large as it can be, and among equals the second. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__clang__)
#define WIDE __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define WIDE
#endif

enum { VIEWS = 4, EARLY = 0, LATE = 1 };
enum { START, MIDDLE, END }; /* of a round. A stage's fire leads to the grid after the one that has its own number */
enum { NO_CHOICE = -1, GOES_ON, ENDS, ENDS_WITH_THE_PRIZE };
enum { AS_GIVEN, IF_IT_PAYS, IF_BELOW };
#define BREAK_OFF_TIE 1e-10
#define MINOR 1e-6 /* the weight of the second figure in a regret */

typedef struct { double first, second; } Value;
typedef struct { const double *first, *second; } Line; /* a value for each state of the defender */
typedef struct { int kind, thins_one, thins_two; } Verdict;

typedef struct {
    int states, rolls;
    const int *view, *profile, *fire, *volley_start, *volley_roll, *choice, *list_start, *option;
    const double *volley_chance;
    double *regret;
} Side;

typedef struct {
    Side one, two;
    const Verdict *verdicts;
    const int *thinned_one, *thinned_two;
    int profiles, is_last;
    size_t width, pairs;
    Value tie;
    double *values;
    char *stops;
    /* For each stage and roll: the attacker's best from the state `made_for`, against each state of the defender. */
    Line *best;
    int *made_for;
    double *room, *replies;
} Game;

static double *grid_of(const Game *g, int grid, int figure) { return g->values + (size_t)(2 * grid + figure) * g->pairs; }

static int is_more(const Game *g, double first, double second, double than_first, double than_second) {
    return first > than_first + g->tie.first || (first >= than_first - g->tie.first && second > than_second + g->tie.second);
}

static int volley_of(const Side *side, int state, int stage, int view) { return side->fire[(2 * state + stage) * VIEWS + view]; }

static int list_of(const Side *side, int state, int roll) { return side->choice[(size_t)state * side->rolls + roll]; }

WIDE static void keep_the_better(double *__restrict first, double *__restrict second, Line other, size_t width, Value tie) {
    const double *__restrict other_first = other.first, *__restrict other_second = other.second;
    for (size_t d = 0; d < width; d++) {
        const double a = other_first[d], b = other_second[d], x = first[d], y = second[d];
        const int wins = (a > x + tie.first) | ((a >= x - tie.first) & (b > y + tie.second));
        first[d] = wins ? a : x, second[d] = wins ? b : y;
    }
}

static Line line_of(const Game *g, int stage, int a) {
    Line line = {grid_of(g, stage + 1, 0) + a * g->width, grid_of(g, stage + 1, 1) + a * g->width};
    return line;
}

/* With no choice this is the grid's own line, which for a roll without a hit is still being filled in. */
static Line best_after(Game *g, int a, int stage, int roll) {
    const Side *one = &g->one;
    const int slot = stage * one->rolls + roll;
    if (g->made_for[slot] == a + 1) return g->best[slot];
    const int list = list_of(one, a, roll), from = one->list_start[list], to = one->list_start[list + 1];
    Line line = line_of(g, stage, one->option[from]);
    if (to - from > 1) {
        double *first = g->room + 2 * g->width * slot, *second = first + g->width;
        memcpy(first, line.first, g->width * sizeof(double)), memcpy(second, line.second, g->width * sizeof(double));
        for (int i = from + 1; i < to; i++) keep_the_better(first, second, line_of(g, stage, one->option[i]), g->width, g->tie);
        line.first = first, line.second = second;
    }
    g->made_for[slot] = a + 1;
    return g->best[slot] = line;
}

WIDE static void add_four(double *__restrict sums, const double *a, const double *b, const double *c, const double *d,
                          const double *weights, int from, int to) {
    const double of_a = weights[0], of_b = weights[1], of_c = weights[2], of_d = weights[3];
    for (int i = from; i <= to; i++) sums[i] += of_a * a[i] + of_b * b[i] + of_c * c[i] + of_d * d[i];
}

/* Fills `replies` with the mean over the defender's roll, for each state that it may pick before it rolls. */
static void weigh_replies(Game *g, int a, int d, int stage) {
    const Side *one = &g->one, *two = &g->two;
    const int attack = volley_of(one, a, stage, two->view[d]), defence = volley_of(two, d, stage, one->view[a]);
    int from = two->states, to = -1;
    for (int h = one->volley_start[attack]; h < one->volley_start[attack + 1]; h++) {
        const int list = list_of(two, d, one->volley_roll[h]);
        for (int i = two->list_start[list]; i < two->list_start[list + 1]; i++) {
            from = two->option[i] < from ? two->option[i] : from;
            to = two->option[i] > to ? two->option[i] : to;
        }
    }
    double *first = g->replies, *second = first + g->width;
    memset(first + from, 0, (size_t)(to - from + 1) * sizeof(double)), memset(second + from, 0, (size_t)(to - from + 1) * sizeof(double));
    for (int k = two->volley_start[defence], beyond = two->volley_start[defence + 1]; k < beyond; k += 4) {
        Line lines[4];
        double weights[4];
        for (int i = 0; i < 4; i++) {
            lines[i] = k + i < beyond ? best_after(g, a, stage, two->volley_roll[k + i]) : lines[0];
            weights[i] = k + i < beyond ? two->volley_chance[k + i] : 0;
        }
        add_four(first, lines[0].first, lines[1].first, lines[2].first, lines[3].first, weights, from, to);
        add_four(second, lines[0].second, lines[1].second, lines[2].second, lines[3].second, weights, from, to);
    }
}

static int defenders_pick(const Game *g, int list) {
    const double *first = g->replies, *second = first + g->width;
    const int *option = g->two.option;
    int pick = option[g->two.list_start[list]];
    for (int i = g->two.list_start[list] + 1; i < g->two.list_start[list + 1]; i++)
        if (is_more(g, first[pick], second[pick], first[option[i]], second[option[i]])) pick = option[i];
    return pick;
}

/* The chance that a volley leaves its victim in this state. */
static double unharmed(const Side *shooter, int volley, const Side *victim, int state) {
    double chance = 0;
    for (int k = shooter->volley_start[volley]; k < shooter->volley_start[volley + 1]; k++)
        if (victim->option[victim->list_start[list_of(victim, state, shooter->volley_roll[k])]] == state) chance += shooter->volley_chance[k];
    return chance;
}

static double no_change(const Game *g, int a, int d, int stage) {
    const Side *one = &g->one, *two = &g->two;
    return unharmed(one, volley_of(one, a, stage, two->view[d]), two, d) * unharmed(two, volley_of(two, d, stage, one->view[a]), one, a);
}

static int is_silent(const Game *g, int a, int d) {
    return !volley_of(&g->one, a, EARLY, g->two.view[d]) && !volley_of(&g->two, d, EARLY, g->one.view[a]);
}

/* Of one stage. This pair's own value is still 0 in the grid, so "no change" is left out. */
static Value after_stage(Game *g, int a, int d, int stage) {
    const Side *one = &g->one;
    const int attack = volley_of(one, a, stage, g->two.view[d]);
    Value mean = {0, 0};
    weigh_replies(g, a, d, stage);
    for (int h = one->volley_start[attack]; h < one->volley_start[attack + 1]; h++) {
        const int pick = defenders_pick(g, list_of(&g->two, d, one->volley_roll[h]));
        mean.first += one->volley_chance[h] * g->replies[pick], mean.second += one->volley_chance[h] * g->replies[g->width + pick];
    }
    return mean;
}

static const Verdict *verdicts_on(const Game *g, int a, int d) { return g->verdicts + 2 * (g->one.profile[a] * g->profiles + g->two.profile[d]); }

static int repeats(const Game *g, const Verdict *on) { return g->is_last && on->kind == GOES_ON && on->thins_one < 0 && on->thins_two < 0; }

static void thin(const Game *g, Verdict verdict, int *a, int *d) {
    if (verdict.thins_one >= 0) *a = g->thinned_one[(size_t)verdict.thins_one * g->one.states + *a];
    if (verdict.thins_two >= 0) *d = g->thinned_two[(size_t)verdict.thins_two * g->two.states + *d];
}

typedef struct { const double *gain_one, *prize, *gain_two; } Payoff;
typedef struct { Payoff payoff[2]; const double *sequel, *later; } Worth;

static double after_verdict(const Game *g, const Worth *worth, int figure, int a, int d, int breaking_off) {
    const Verdict verdict = verdicts_on(g, a, d)[breaking_off];
    const double sequel = worth->sequel ? worth->sequel[4 * (a * g->width + d) + 2 * breaking_off + figure] : 0;
    const Payoff *payoff = &worth->payoff[figure];
    thin(g, verdict, &a, &d);
    if (verdict.kind == GOES_ON) return worth->later[figure * g->pairs + a * g->width + d];
    return payoff->gain_one[a] + payoff->gain_two[d] + (verdict.kind == ENDS_WITH_THE_PRIZE) * payoff->prize[a] + sequel;
}

#define SIDE "(iiy#y#y#y#y#y#y#y#y#)"
#define PARTS_OF(s) &(s).states, &(s).rolls, &(s).view, &size, &(s).profile, &size, &(s).fire, &size, &(s).volley_start, &size, \
    &(s).volley_roll, &size, &(s).volley_chance, &size, &(s).choice, &size, &(s).list_start, &size, &(s).option, &size

/* Returns 0 with an exception set if it fails. The buffers stay valid for as long as the caller holds `round`. */
static int read_round(Game *g, PyObject *round) {
    Py_ssize_t size;
    Py_buffer values, stops;
    if (!PyArg_ParseTuple(round, SIDE SIDE "(y#y#y#)i(dd)pw*w*", PARTS_OF(g->one), PARTS_OF(g->two), &g->verdicts, &size, &g->thinned_one,
                          &size, &g->thinned_two, &size, &g->profiles, &g->tie.first, &g->tie.second, &g->is_last, &values, &stops))
        return 0;
    g->values = values.buf, g->stops = stops.len ? stops.buf : NULL;
    PyBuffer_Release(&values), PyBuffer_Release(&stops);
    g->width = (size_t)g->two.states, g->pairs = g->width * (size_t)g->one.states;
    const size_t slots = 2 * (size_t)g->one.rolls;
    g->best = malloc(slots * sizeof(Line)), g->made_for = calloc(slots, sizeof(int));
    g->room = malloc(2 * (slots + 1) * g->width * sizeof(double));
    if (!g->best || !g->made_for || !g->room) return PyErr_NoMemory(), 0;
    g->replies = g->room + 2 * slots * g->width;
    return 1;
}

static void release(Game *g) { free(g->best), free(g->made_for), free(g->room); }

static int report(PyObject *progress, int done, int of) {
    if (PyErr_CheckSignals() < 0) return 0;
    if (done % 8) return 1;
    PyObject *heard = PyObject_CallFunction(progress, "d", (double)done / of);
    Py_XDECREF(heard);
    return heard != NULL;
}

static void value_pair(Game *g, const Worth *worth, int a, int d, int rule, int by, double lowest) {
    const size_t pair = a * g->width + d;
    const Verdict *verdict = verdicts_on(g, a, d);
    const int silent = is_silent(g, a, d);
    const double early = silent ? 1 : no_change(g, a, d, EARLY), late = no_change(g, a, d, LATE);
    const Value none = {0, 0}, struck = silent ? none : after_stage(g, a, d, EARLY), by_late_fire = after_stage(g, a, d, LATE);
    const double hit[2] = {by_late_fire.first, by_late_fire.second}, changed[2] = {struck.first + early * hit[0], struck.second + early * hit[1]};
    double end[2];
    for (int f = 0; f < 2; f++) end[f] = repeats(g, verdict) ? changed[f] / (1 - early * late) : after_verdict(g, worth, f, a, d, 0);
    if (g->stops && verdict[1].kind != NO_CHOICE) {
        g->stops[pair] = end[by] < (rule == IF_BELOW ? lowest : after_verdict(g, worth, by, a, d, 1)) - BREAK_OFF_TIE;
        for (int f = 0; f < 2 && g->stops[pair]; f++) end[f] = after_verdict(g, worth, f, a, d, 1);
    }
    for (int f = 0; f < 2; f++) {
        grid_of(g, END, f)[pair] = end[f], grid_of(g, MIDDLE, f)[pair] = hit[f] + late * end[f];
        grid_of(g, START, f)[pair] = changed[f] + early * late * end[f];
    }
}

static PyObject *solve(PyObject *module, PyObject *args) {
    Game g = {0};
    Worth worth;
    Payoff *one = &worth.payoff[0], *two = &worth.payoff[1];
    Py_ssize_t size, sequel_size;
    Py_buffer later;
    PyObject *round, *progress;
    int rule, by, goes_on;
    double lowest;
    (void)module;
    if (!PyArg_ParseTuple(args, "O!((y#y#y#)(y#y#y#))y#y*(iid)O", &PyTuple_Type, &round, &one->gain_one, &size, &one->prize, &size,
                          &one->gain_two, &size, &two->gain_one, &size, &two->prize, &size, &two->gain_two, &size, &worth.sequel,
                          &sequel_size, &later, &rule, &by, &lowest, &progress))
        return NULL;
    worth.later = later.buf, worth.sequel = sequel_size ? worth.sequel : NULL;
    goes_on = read_round(&g, round);
    for (int a = g.one.states - 1; goes_on && a >= 0; a--) {
        for (int d = g.two.states - 1; d >= 0; d--) value_pair(&g, &worth, a, d, rule, by, lowest);
        goes_on = report(progress, g.one.states - a, g.one.states);
    }
    release(&g), PyBuffer_Release(&later);
    if (!goes_on) return NULL;
    Py_RETURN_NONE;
}

/* One stage from one pair, for every result but "no change". Chance that waits for the attacker's pick is set `aside`. */
static void push_stage(Game *g, int a, int d, int stage, double mass, double *grid, double *aside) {
    const Side *one = &g->one, *two = &g->two;
    const int attack = volley_of(one, a, stage, two->view[d]), defence = volley_of(two, d, stage, one->view[a]);
    const double *first = g->replies, *second = first + g->width, kept = grid[a * g->width + d];
    weigh_replies(g, a, d, stage);
    for (int h = one->volley_start[attack]; h < one->volley_start[attack + 1]; h++) {
        const int list = list_of(two, d, one->volley_roll[h]), pick = defenders_pick(g, list);
        const double part = mass * one->volley_chance[h];
        for (int i = two->list_start[list]; i < two->list_start[list + 1]; i++)
            two->regret[i] += part * (first[two->option[i]] - first[pick] + MINOR * (second[two->option[i]] - second[pick]));
        for (int k = two->volley_start[defence]; k < two->volley_start[defence + 1]; k++) {
            const int roll = two->volley_roll[k], own = list_of(one, a, roll), from = one->list_start[own];
            double *line = one->list_start[own + 1] - from > 1 ? aside + roll * g->width : grid + one->option[from] * g->width;
            line[pick] += part * two->volley_chance[k];
        }
    }
    grid[a * g->width + d] = kept;
}

static void push_picks(Game *g, int a, int stage, double *grid, double *aside) {
    const Side *one = &g->one;
    const double *first = grid_of(g, stage + 1, 0), *second = grid_of(g, stage + 1, 1);
    for (int roll = 0; roll < one->rolls; roll++) {
        const int list = list_of(one, a, roll), from = one->list_start[list], to = one->list_start[list + 1];
        for (size_t d = 0; to - from > 1 && d < g->width; d++) {
            const double mass = aside[roll * g->width + d];
            if (mass == 0) continue;
            size_t pick = one->option[from] * g->width + d;
            for (int i = from + 1; i < to; i++) {
                const size_t other = one->option[i] * g->width + d;
                if (is_more(g, first[other], second[other], first[pick], second[pick])) pick = other;
            }
            for (int i = from; i < to; i++) {
                const size_t other = one->option[i] * g->width + d;
                one->regret[i] += mass * (first[pick] - first[other] + MINOR * (second[pick] - second[other]));
            }
            grid[pick] += mass, aside[roll * g->width + d] = 0;
        }
    }
}

static PyObject *follow(PyObject *module, PyObject *args) {
    Game g = {0};
    Py_buffer now, next, regrets[2];
    PyObject *round, *progress, *exits = NULL, *result = NULL;
    double *middle = NULL, rounds = 0;
    (void)module;
    if (!PyArg_ParseTuple(args, "O!w*w*(w*w*)O", &PyTuple_Type, &round, &now, &next, &regrets[0], &regrets[1], &progress)) return NULL;
    if (!read_round(&g, round) || !(exits = PyList_New(0))) goto done;
    g.one.regret = regrets[0].buf, g.two.regret = regrets[1].buf;
    const size_t aside_size = (size_t)g.one.rolls * g.width;
    if (!(middle = calloc(2 * (g.pairs + aside_size), sizeof(double)))) {
        PyErr_NoMemory();
        goto done;
    }
    double *start = now.buf, *onward = next.buf, *end = middle + g.pairs, *aside = end + g.pairs;
    for (int a = 0; a < g.one.states; a++) {
        for (int d = 0; d < g.two.states; d++) {
            const size_t pair = a * g.width + d;
            if (start[pair] == 0 && middle[pair] == 0 && end[pair] == 0) continue;
            const int stops = g.stops && g.stops[pair], silent = is_silent(&g, a, d);
            const Verdict *verdict = verdicts_on(&g, a, d) + stops;
            const int stays = !stops && repeats(&g, verdict);
            const double early = silent ? 1 : no_change(&g, a, d, EARLY), late = no_change(&g, a, d, LATE);
            const double begun = stays ? (start[pair] + end[pair] + late * middle[pair]) / (1 - early * late) : start[pair];
            const double halfway = middle[pair] + early * begun, leaving = stays ? 0 : end[pair] + late * halfway;
            rounds += begun;
            if (!silent && begun > 0) push_stage(&g, a, d, EARLY, begun, middle, aside);
            if (halfway > 0) push_stage(&g, a, d, LATE, halfway, end, aside + aside_size);
            if (leaving > 0 && verdict->kind == GOES_ON) {
                int attacker = a, defender = d;
                thin(&g, *verdict, &attacker, &defender);
                onward[attacker * g.width + defender] += leaving;
            } else if (leaving > 0) {
                PyObject *entry = Py_BuildValue("iiid", a, d, stops, leaving);
                const int failed = !entry || PyList_Append(exits, entry) < 0;
                Py_XDECREF(entry);
                if (failed) goto done;
            }
        }
        push_picks(&g, a, EARLY, middle, aside), push_picks(&g, a, LATE, end, aside + aside_size);
        if (!report(progress, a + 1, g.one.states)) goto done;
    }
    result = Py_BuildValue("Od", exits, rounds);
done:
    Py_XDECREF(exits);
    free(middle), release(&g);
    PyBuffer_Release(&now), PyBuffer_Release(&next), PyBuffer_Release(&regrets[0]), PyBuffer_Release(&regrets[1]);
    return result;
}

static PyMethodDef methods[] = {
    {"solve", solve, METH_VARARGS, "See choices_numpy.solve."},
    {"follow", follow, METH_VARARGS, "See choices_numpy.follow."},
    {NULL, NULL, 0, NULL},
};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_choices", NULL, 0, methods, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit__choices(void) { return PyModuleDef_Init(&definition); }
