/* Pushes probability forward over pairs of states, and pulls values back. It knows no rule: tables.py describes its input,
 * and kernel_numpy.py does the same sums where there is no compiler. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdlib.h>
#include <string.h>

/* Each builds on those before it. */
#include "fire.h"
#include "push.h"
#include "pull.h"
#include "sift.h"

static PyMethodDef methods[] = {
    {"push", push, METH_VARARGS, "See kernel_numpy.push."},
    {"pull", pull, METH_VARARGS, "See kernel_numpy.pull."},
    {"sift", sift, METH_VARARGS, "See sieve.py."},
    {NULL, NULL, 0, NULL},
};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_kernel", NULL, 0, methods, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit__kernel(void) { return PyModuleDef_Init(&definition); }
