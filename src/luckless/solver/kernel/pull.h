/* The backward pass: each pair of states takes its value from those that it leads to. */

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
