/* One battle under many orders of loss: a forward pass for each. sieve.py describes the input. */

typedef struct { int step, units, reaches; } Stack;
enum { MOST_STACKS = 64 };

typedef struct {
    Side table, fixed, own; /* `own` is laid out for one order at a time, from the rows of the table */
    int attacks, stack_count, seed_count, capacity, profiles, rounds, verdicts_a_round;
    const Stack *stacks;
    const int *keys, *places, *seed_units, *seed_enemies, *thinned[2];
    const double *seed_chances, *gains[2];
    const Verdict *verdicts;
    int key_count, *origin, *seed_states;
    unsigned short *units; /* of each stack, in each state */
    double *grids;
    size_t grid_size;
} Sieve;

/* Finds these units among the states from `first` on, or adds them. Returns -1 if the table lacks them. */
static int state_with(Sieve *s, const unsigned short *units, int first) {
    const size_t size = (size_t)s->stack_count * sizeof *units;
    for (int state = first; state < s->own.states; state++)
        if (!memcmp(s->units + (size_t)state * s->stack_count, units, size)) return state;
    int key = 0, low = 0, high = s->key_count - 1, state = s->own.states;
    for (int i = 0; i < s->stack_count; i++) key += units[i] * s->stacks[i].step;
    while (low < high) {
        int middle = (low + high) / 2;
        if (s->keys[middle] < key) low = middle + 1; else high = middle;
    }
    if (s->keys[low] != key || state == s->capacity) return -1;
    memcpy(s->units + (size_t)state * s->stack_count, units, size);
    s->own.rows[state] = s->table.rows[s->origin[state] = s->places[low]];
    return s->own.states++;
}

/* Lists the states by the hits that they have taken. The seeds are in that order too. */
static int lay_out(Sieve *s, const unsigned char *order) {
    unsigned short units[MOST_STACKS];
    s->own.states = 0;
    for (int hits = 0, seed = 0, first = 0; first < s->own.states || seed < s->seed_count; hits++) {
        for (; seed < s->seed_count; seed++) {
            int lost = 0;
            for (int i = 0; i < s->stack_count; i++)
                units[i] = (unsigned short)s->seed_units[seed * s->stack_count + i], lost += s->stacks[i].units - units[i];
            if (lost > hits) break;
            if ((s->seed_states[seed] = state_with(s, units, first)) < 0) return 0;
        }
        for (const int beyond = s->own.states; first < beyond; first++) {
            memcpy(units, s->units + (size_t)first * s->stack_count, (size_t)s->stack_count * sizeof *units);
            for (int reach = 0; reach < REACHES; reach++) {
                int at = 0, next = first;
                while (at < s->stack_count && !(units[order[at]] && s->stacks[order[at]].reaches >> reach & 1)) at++;
                if (at < s->stack_count) units[order[at]]--, next = state_with(s, units, beyond), units[order[at]]++;
                if (next < 0) return 0;
                s->own.rows[first].next[reach] = next;
            }
        }
    }
    measure(&s->own);
    return 1;
}

/* Fights one round, or if it is the last, all that are left. Returns whether any chance goes `onward` to another. */
static int fight_round(Sieve *s, Flow *flow, const Verdict *verdicts, double *onward, double *result) {
    Side *one = s->attacks ? &s->own : &s->fixed, *two = s->attacks ? &s->fixed : &s->own;
    const size_t width = (size_t)two->states;
    const int own = !s->attacks, table_states[2] = {own ? s->fixed.states : s->table.states, own ? s->table.states : s->fixed.states};
    int goes_on = 0;
    for (int a = 0; a < one->states; a++)
        for (int d = 0; d < two->states; d++) {
            const size_t pair = a * width + d;
            const double mass = flow->start[pair] + flow->middle[pair] + flow->end[pair];
            if (mass == 0) continue;
            const Verdict verdict = verdicts[2 * (one->rows[a].profile * s->profiles + two->rows[d].profile)];
            const int repeats = onward == flow->start && is_quiet(verdict);
            const double leaving = repeats && mass < flow->epsilon ? 0 : fight_from(one, two, a, d, repeats, flow);
            flow->start[pair] = flow->middle[pair] = flow->end[pair] = 0; /* which leaves the grids clean for the next pass */
            if (leaving == 0) continue;
            int at[2] = {a, d};
            const int thins[2] = {verdict.thins_one, verdict.thins_two};
            if (verdict.kind != GOES_ON) at[own] = s->origin[at[own]];
            for (int role = 0; role < 2; role++)
                if (thins[role] >= 0) at[role] = s->thinned[role][(size_t)thins[role] * table_states[role] + at[role]];
            if (verdict.kind == GOES_ON) {
                onward[at[0] * width + at[1]] += leaving, goes_on = 1;
            } else {
                result[verdict.kind != ENDS_WITH_THE_PRIZE] += leaving;
                result[2] += leaving * (s->gains[0][at[0]] + s->gains[1][at[1]]);
            }
        }
    return goes_on;
}

/* Fills in the chance that the place is taken, the chance that it is not, and the sum of the gains. */
static int fight_out(Sieve *s, double epsilon, double *result) {
    const size_t width = (size_t)(s->attacks ? s->fixed.states : s->own.states), pairs = (size_t)s->own.states * (size_t)s->fixed.states;
    if (4 * pairs > s->grid_size) free(s->grids), s->grids = calloc(s->grid_size = 5 * pairs, sizeof(double));
    if (!s->grids) return 0;
    Flow flow = {s->grids, s->grids + pairs, s->grids + 2 * pairs, epsilon, 0, 0};
    /* Where all rounds are alike, the rules between them come first. Otherwise those let round 1 begin. */
    double *first = s->rounds == 1 ? flow.end : flow.start, *spare = s->grids + 3 * pairs;
    for (int i = 0; i < s->seed_count; i++) {
        const size_t mine = (size_t)s->seed_states[i], enemy = (size_t)s->seed_enemies[i];
        first[s->attacks ? mine * width + enemy : enemy * width + mine] += s->seed_chances[i];
    }
    result[0] = result[1] = result[2] = 0;
    for (int round = 0; round < s->rounds; round++) {
        double *onward = round + 1 < s->rounds ? spare : flow.start;
        if (!fight_round(s, &flow, s->verdicts + (size_t)round * s->verdicts_a_round, onward, result)) break;
        spare = flow.start, flow.start = onward;
    }
    return 1;
}

static PyObject *sift(PyObject *module, PyObject *args) {
    Sieve s = {0};
    const unsigned char *orders;
    const char *prize;
    Py_ssize_t size, verdicts_size, stacks_size, keys_size, seeds_size, orders_size;
    double epsilon, *results = NULL;
    PyObject *progress, *result = NULL;
    (void)module;
    if (!PyArg_ParseTuple(args, "(" SIDE SIDE "pi(y#y#y#)i(y#y#y#)y#y#i)(y#y#y#y#)y#dO", PARTS_OF(s.table), PARTS_OF(s.fixed), &s.attacks,
                          &s.rounds, &s.verdicts, &verdicts_size, &s.thinned[0], &size, &s.thinned[1], &size, &s.profiles, &s.gains[0], &size, &prize, &size,
                          &s.gains[1], &size, &s.keys, &keys_size, &s.places, &size, &s.capacity, &s.stacks, &stacks_size, &s.seed_units,
                          &size, &s.seed_enemies, &size, &s.seed_chances, &seeds_size, &orders, &orders_size, &epsilon, &progress))
        return NULL;
    s.stack_count = (int)(stacks_size / sizeof(Stack)), s.key_count = (int)(keys_size / sizeof(int));
    s.seed_count = (int)(seeds_size / sizeof(double)), s.verdicts_a_round = (int)(verdicts_size / sizeof(Verdict)) / s.rounds;
    const size_t capacity = (size_t)s.capacity;
    const int count = (int)(orders_size / s.stack_count);
    s.own.rows = malloc(capacity * sizeof(Row)), s.origin = malloc(capacity * sizeof(int));
    s.units = malloc(capacity * s.stack_count * sizeof *s.units), s.seed_states = malloc((size_t)s.seed_count * sizeof(int));
    results = malloc((3 * (size_t)count + 1) * sizeof(double));
    int is_well = s.own.rows && s.origin && s.units && s.seed_states && results && make_room(&s.own, capacity) && read_side(&s.table) &&
                  read_side(&s.fixed) && prepare(&s.table, s.fixed.most_hits) && prepare(&s.fixed, s.table.most_hits);
    int is_listed = 1;
    s.own.pools = s.table.pools, s.own.hits = s.table.hits;
    for (int done = 0; is_well && is_listed && done < count;) {
        Py_BEGIN_ALLOW_THREADS
        for (size_t pairs = 0; is_well && is_listed && done < count && pairs < 10 * PAIRS_AT_A_TIME; done++) {
            is_listed = lay_out(&s, orders + (size_t)done * s.stack_count);
            is_well = !is_listed || fight_out(&s, epsilon, results + 3 * (size_t)done);
            pairs += (size_t)s.own.states * (size_t)s.fixed.states;
        }
        Py_END_ALLOW_THREADS
        if (!report(progress, done, count)) goto done;
    }
    if (!is_well) PyErr_NoMemory();
    else if (!is_listed) PyErr_SetString(PyExc_LookupError, "an order of loss leads to a state that the table lacks");
    else result = PyBytes_FromStringAndSize((const char *)results, (Py_ssize_t)(3 * (size_t)count * sizeof(double)));
done:
    s.own.hits = NULL;
    release(&s.own), release(&s.table), release(&s.fixed);
    free(s.origin), free(s.units), free(s.seed_states), free(s.grids), free(results);
    return result;
}
