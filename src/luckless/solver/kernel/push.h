/* The forward pass: chance is pushed from each pair of states to those that it leads to. */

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
