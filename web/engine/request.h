/* What the engine's exports share. types.ts describes each request and answer. */
#ifndef FLIP7_WEB_ENGINE_REQUEST_H
#define FLIP7_WEB_ENGINE_REQUEST_H

#include "engine/game/edition.h"
#include "referee/base/json.h"

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(name)))
#else
#define EXPORTED(name)
#endif

/* Defines what Engine.call reaches by that name. It returns an object, or a string to refuse the request. */
#define ANSWERS(name) EXPORTED(#name) cJSON *answer_##name(const cJSON *request)

typedef struct {
    Rules rules;
    int seats;
} Setup;

/* Reads the request's "setup" as the command line's settings are read. */
bool setup_read(Setup *setup, const cJSON *request, Problem *problem);

/* The request's whole number of that name, or `otherwise`. */
int request_number(const cJSON *request, const char *key, int otherwise);

static inline cJSON *refusal(const Problem *problem) {
    return cJSON_CreateString(problem->message);
}

/* Appends a new object to the list. */
cJSON *json_add_entry(cJSON *list);

void json_add_ints(cJSON *object, const char *key, const int *values, int count);
void json_add_doubles(cJSON *object, const char *key, const double *values, int count);

/* CARD_NONE is -1. */
void json_add_card(cJSON *object, const char *key, Card card);

cJSON *json_from_move(Move move);

#endif
